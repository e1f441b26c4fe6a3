#include "HostStarters.h"

#include "controller/Host.h"
#include "core/Folders.h"
#include "core/Tr.h"

#include <QProcess>
#include <QThread>

#include <fcntl.h>
#include <unistd.h>

namespace jobdeck {
namespace {

bool startDetachedHost(const QString &target, const QString &errorFile)
{
    QProcess host;
    host.setProgram(commandLineProgram());
    host.setArguments({"--cluster", target, "serve", "--until-idle"});
    host.setWorkingDirectory("/");
    host.setStandardInputFile(QProcess::nullDevice());
    host.setStandardOutputFile(QProcess::nullDevice());
    host.setStandardErrorFile(errorFile);
    return host.startDetached();
}

class WindowlessHostStarter : public HostStarter {
public:
    explicit WindowlessHostStarter(QString target) : m_target(std::move(target)) {}

    // The host closes its stderr when it is ready, or says there why it is not.
    void start(std::function<void(Result<>)> done) override
    {
        std::array<int, 2> ends{-1, -1};
        const bool hasPipe = pipe2(ends.data(), O_CLOEXEC) == 0;
        const auto readEnd = std::make_shared<FileDescriptor>(ends[0]);
        const FileDescriptor writeEnd(ends[1]);
        if (!hasPipe || !startDetachedHost(m_target, "/proc/self/fd/" + QString::number(writeEnd.get()))) {
            QTimer::singleShot(0, this,
                               [done] { done(failure(Tr::tr("Cannot start %1.").arg(commandLineProgram()))); });
            return;
        }
        auto *notifier = new QSocketNotifier(readEnd->get(), QSocketNotifier::Read, this);
        connect(notifier, &QSocketNotifier::activated, this, [notifier, readEnd, done, said = QByteArray()]() mutable {
            std::array<char, 4096> buffer{};
            if (const ssize_t size = ::read(readEnd->get(), buffer.data(), buffer.size()); size > 0) {
                said.append(buffer.data(), size);
                return;
            }
            notifier->setEnabled(false);
            notifier->deleteLater();
            // Anything else there is a library's warning.
            const QByteArray mark = "jobdeck: ";
            const qsizetype complaint = said.indexOf(mark);
            const QString message = QString::fromUtf8(said.mid(complaint + mark.size())).trimmed();
            done(complaint < 0 ? Result<>() : failure(message.startsWith("error: ") ? message.mid(7) : message));
        });
    }

private:
    QString m_target;
};

class ThreadHostStarter : public HostStarter {
public:
    explicit ThreadHostStarter(QString target)
        : m_target(std::move(target)), m_thread(new QThread(this)), m_anchor(new QObject)
    {
        m_thread->setObjectName("engine");
        m_anchor->moveToThread(m_thread);
        connect(m_thread, &QThread::finished, m_anchor, &QObject::deleteLater);
        m_thread->start();
    }

    ~ThreadHostStarter() override
    {
        QMetaObject::invokeMethod(m_anchor, [this] {
            const bool hasWorkLeft = m_host && m_host->hasWorkLeft();
            m_host.reset();
            if (hasWorkLeft)
                startDetachedHost(m_target, QProcess::nullDevice());
            m_thread->quit();
        });
        m_thread->wait();
    }
    Q_DISABLE_COPY_MOVE(ThreadHostStarter)

    void start(std::function<void(Result<>)> done) override
    {
        QMetaObject::invokeMethod(m_anchor, [this, done] {
            m_host.reset();
            auto host = Host::start(m_target);
            const Result<> started = host ? Result<>() : host.error();
            if (host)
                m_host = std::move(*host);
            QMetaObject::invokeMethod(this, [done, started] { done(started); });
        });
    }

private:
    QString m_target;
    QThread *m_thread;
    QObject *m_anchor;            // lives on m_thread
    std::unique_ptr<Host> m_host; // touched only there
};

} // namespace

std::unique_ptr<HostStarter> windowlessHostStarter(const QString &target)
{
    return std::make_unique<WindowlessHostStarter>(target);
}

std::unique_ptr<HostStarter> threadHostStarter(const QString &target)
{
    return std::make_unique<ThreadHostStarter>(target);
}

} // namespace jobdeck
