#pragma once

#include "Request.h"
#include "Snapshot.h"

#include <QObject>
#include <QPointer>

#include <functional>

namespace jobdeck {

// All that panes and commands know of a cluster. An object is used from one thread, and answers through that
// thread's event loop, never from within a call. It may work there too: ThreadedCluster keeps that off the window's.
class Cluster : public QObject {
    Q_OBJECT

public:
    using ReplyHandler = std::function<void(Result<Reply>)>;

    const SnapshotPtr &snapshot() const { return m_snapshot; }
    // Why the snapshot is not being kept up to date. The cluster goes on trying.
    const std::optional<Error> &problem() const { return m_problem; }

    // Replaces the earlier interest. Nothing is read before the first call; updated() or problemChanged() follows it.
    virtual void watch(const Interest &interest) = 0;
    // Reads what is watched now rather than when it is next due.
    virtual void refresh() = 0;

    // Calls `done` once with a Result<R::Reply>, unless `context` has gone.
    template <class R, class Handler>
    void send(R request, QObject *context, Handler done)
    {
        using Wanted = typename R::Reply;
        dispatch(
            std::move(request), [context = QPointer(context), done = std::move(done)](Result<Reply> reply) mutable {
                if (context)
                    done(reply ? Result<Wanted>(std::get<Wanted>(std::move(*reply))) : Result<Wanted>(reply.error()));
            });
    }

    virtual void dispatch(Request request, ReplyHandler done) = 0;

signals:
    // `delta` turns the previous snapshot into this one.
    void updated(const jobdeck::SnapshotPtr &snapshot, const jobdeck::Delta &delta);
    void problemChanged(const std::optional<jobdeck::Error> &problem);

protected:
    void publish(const Delta &delta, const ClusterInfo &info);
    void publish(const SnapshotPtr &snapshot, const Delta &delta);
    void setProblem(const std::optional<Error> &problem);
    // For an answer that is known at once.
    void replyLater(ReplyHandler done, Result<Reply> reply);

private:
    SnapshotPtr m_snapshot = std::make_shared<const Snapshot>();
    std::optional<Error> m_problem;
};

} // namespace jobdeck
