#pragma once

#include "CommandRunner.h"

namespace jobdeck::slurm {

// Runs the Slurm commands on this machine's PATH.
class LocalRunner : public CommandRunner {
public:
    ~LocalRunner() override;

    void run(const Command &command, std::function<void(const CommandOutput &)> done) override;
    void readFile(const ReadFile &request, std::function<void(Result<Reply>)> done) override;
    QString userName() const override;
};

} // namespace jobdeck::slurm
