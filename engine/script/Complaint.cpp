#include "Complaint.h"

#include "core/Tr.h"

namespace jobdeck {

QString Complaint::text(const QString &program) const
{
    if (tone == Tone::Plain)
        return message;
    if (tone == Tone::Usage)
        return QString("%1: %2\nTry \"%1 --help\" for more information").arg(program, message);
    const QString prefix = program + (tone == Tone::Warning ? ": warning: "
                                      : tone == Tone::Error ? ": error: "
                                                            : ": fatal: ");
    return prefix + QString(message).replace(u'\n', u'\n' + prefix);
}

Complaint notImplemented(const QString &what)
{
    return {Tr::tr("%1 is not implemented by Jobdeck's own scheduler").arg(what)};
}

} // namespace jobdeck
