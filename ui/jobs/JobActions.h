#pragma once

#include "ui/common/ActionRegistry.h"

namespace jobdeck {

class Banner;
class Cluster;
class JobsPane;

// Adds job.hold, job.release and job.cancel, which act on the pane's selection and say in `banner` what was refused.
void addJobActions(ActionRegistry &actions, Cluster &cluster, JobsPane &pane, Banner &banner);

} // namespace jobdeck
