package promises

// A rejection that still has no handler when the queues are empty is reported, as Node does by default.

import (
	"quince/runtime/core"
	"quince/runtime/intrinsic"
	"quince/runtime/jobs"
	"quince/runtime/layout"
)

func (p *promise) trackRejection() {
	// Most are handled at once. Using the withdrawn report again keeps a long run of those from piling up.
	job := jobs.Pending.Reports.Last
	if job == nil || job.Target != undefined {
		job = &Job{Code: intrinsic.Code(reportUnhandled)}
		jobs.Pending.Reports.Push(job)
	}
	job.Target, p.reactions = core.Box(p), job
}

// MarkHandled keeps a promise's rejection from being reported.
//
//quince:primitive
func MarkHandled(v Value) {
	p := of(v)
	switch {
	case p.handled || p.state != rejected:
	case p.reported:
		jobs.Pending.Reports.Push(&Job{Code: intrinsic.Code(reportHandled), Target: v})
	default:
		p.reactions.Target, p.reactions = undefined, nil
	}
	p.handled = true
}

func reportHandled(job *Job) { jobs.Emit(intrinsic.Text("rejectionHandled"), job.Target, undefined) }

func reportUnhandled(job *Job) {
	if job.Target == undefined {
		return
	}
	p := of(job.Target)
	p.reported, p.reactions = true, nil
	reason := p.value
	if jobs.Emit(intrinsic.Text("unhandledRejection"), reason, job.Target) {
		return
	}
	if !reason.IsObject() || !core.HasOwn(reason, layout.Key(intrinsic.Text("stack"))) {
		reason = core.NewError(intrinsic.Builtin("Error.prototype"), core.Format("This error originated either by throwing "+
			"inside of an async function without a catch block, or by rejecting a promise which was not handled with .catch(). "+
			`The promise rejected with the reason "%s".`, reason))
		core.Put(reason, layout.Key(intrinsic.Text("code")), intrinsic.Text("ERR_UNHANDLED_REJECTION"), layout.Plain)
		core.Put(reason, layout.Key(intrinsic.Text("name")), intrinsic.Text("UnhandledPromiseRejection"), layout.Plain)
	}
	Raise(reason)
}

// Raise throws a rejection out of a job, as an uncaught exception.
func Raise(reason Value) {
	jobs.FromPromise = true
	core.Throw(reason)
}
