// Package promises is Promise and await. It imports core and jobs.
//
// Where no program can tell, a reaction is a bare job: it has no closures and no derived promise. The
// jobs still run in the specification's order.
package promises

import (
	"quince/gc"
	"quince/runtime/core"
	"quince/runtime/intrinsic"
	"quince/runtime/jobs"
	"quince/runtime/layout"
)

// The types that every signature uses.
type (
	Value = layout.Value
	Job   = jobs.Job
)

const undefined = layout.Undefined

type state uint8

const (
	pending state = iota
	fulfilled
	rejected
)

// A promise is also the coroutine of the async function that returned it.
//
//quince:kind KindPromise
type promise struct {
	layout.Object
	value     Value // its result; until then, layout.Coroutine's Frame
	reactions *Job  // latest first; once it is rejected, the report of that
	state     state
	handled   bool
	reported  bool
}

const promiseWords = 5

func of(p Value) *promise { return intrinsic.Untag[promise](p) }

// IsPromise reports whether v is a promise.
//
//quince:primitive
func IsPromise(v Value) bool { return core.Is(v, layout.KindPromise) }

//quince:primitive
func PromiseState(p Value) int32 { return int32(of(p).state) }

//quince:primitive
func PromiseResult(p Value) Value {
	if of(p).state == pending {
		return undefined
	}
	return of(p).value
}

var plainType uint32 // of those that New makes

// New makes a pending promise.
//
//quince:inline
func New() Value {
	if plainType == 0 {
		findPlainType()
	}
	p := intrinsic.Cast[promise](gc.NewCell(plainType, promiseWords))
	intrinsic.Init(&p.Overflow, nil)
	intrinsic.Init(&p.value, 0)
	intrinsic.Init(&p.reactions, nil)
	*intrinsic.At[uint64](p, 8*(promiseWords-1)) = 0
	return core.Box(p)
}

//quince:cold
func findPlainType() {
	plainType = core.RootShape(intrinsic.Builtin("Promise.prototype"), layout.KindPromise, promiseWords, 0).Type
}

//quince:inline always
func (p *promise) settle(to state, v Value) {
	p.value, p.state = v, to
	if p.reactions != nil {
		p.trigger()
	}
}

// trigger moves the reactions to the queue.
func (p *promise) trigger() {
	var first *Job
	last := p.reactions
	p.reactions = nil
	for job := last; job != nil; {
		earlier := job.Next
		job.Next, job.Value, job.Rejected = first, p.value, p.state == rejected
		first, job = job, earlier
	}
	jobs.Pending.Microtasks.Push(first)
	jobs.Pending.Microtasks.Last = last
}

// Reject is RejectPromise.
func Reject(p, reason Value) {
	if of(p).settle(rejected, reason); !of(p).handled {
		of(p).trackRejection()
	}
}

var thenCache layout.Cache

func thenKey() layout.Key { return layout.Key(intrinsic.Text("then")) }

// Resolve is what a promise's resolve function does (ECMA-262 27.2.1.3.2).
func Resolve(p, v Value) { ResolveAt(p, v, &thenCache) }

// ResolveAt is Resolve with a cache for the look-up of "then".
//
//quince:inline always
func ResolveAt(p, v Value, cache *layout.Cache) {
	if v.IsObject() && !lacksThen(v, cache) {
		resolveWithObject(p, v, cache)
	} else {
		of(p).settle(fulfilled, v)
	}
}

// lacksThen reports whether the cache knows that an object is no thenable.
//
//quince:inline always
func lacksThen(object Value, cache *layout.Cache) bool {
	return intrinsic.Untag[layout.Header](object).Type == cache.NewType && cache.Value == undefined
}

func resolveWithObject(p, v Value, cache *layout.Cache) {
	then := undefined
	switch {
	case v == p:
		Reject(p, core.NewError(intrinsic.Builtin("TypeError.prototype"), core.Format("Chaining cycle detected for promise %s", p)))
	case intrinsic.Try(func() { then = core.GetMethod(v, thenKey(), cache) }):
		Reject(p, core.TakeException())
	case core.IsCallable(then):
		job := (&reaction{onFulfilled: then}).Start(intrinsic.Code(adopt), p)
		job.Value = v
		jobs.Pending.Microtasks.Push(job)
	default:
		of(p).settle(fulfilled, v)
	}
}

// adopt is NewPromiseResolveThenableJob.
func adopt(job *Job) {
	then, thenable := intrinsic.Cast[reaction](job).onFulfilled, job.Value
	if isPlainThen(thenable, then) {
		job.Code = intrinsic.Code(pass)
		Subscribe(thenable, job)
		return
	}
	resolve, reject := resolvingFunctions(job.Target)
	if intrinsic.Try(func() { core.Call2(then, thenable, resolve, reject) }) {
		core.Call1(reject, undefined, core.TakeException())
	}
}

// pass settles a job's target as the promise was that the job waited for.
func pass(job *Job) { Complete(job.Target, job.Value, job.Rejected) }

// Subscribe has a job run once a promise is settled, with its outcome.
//
//quince:inline always
func Subscribe(v Value, job *Job) {
	p := of(v)
	switch p.state {
	case pending:
		job.Next, p.reactions = p.reactions, job
	case fulfilled:
		job.Value = p.value
		jobs.Pending.Microtasks.Push(job)
	default:
		p.subscribeLate(job)
	}
	p.handled = true
}

//quince:cold
func (p *promise) subscribeLate(job *Job) {
	MarkHandled(core.Box(p))
	job.Value, job.Rejected = p.value, true
	jobs.Pending.Microtasks.Push(job)
}

var constructorCache, speciesCache layout.Cache

func constructorKey() layout.Key { return layout.Key(intrinsic.Text("constructor")) }

// isNative reports whether v is a promise whose constructor is Promise, without running a program's code.
//
//quince:inline always
func isNative(v Value) bool {
	return IsPromise(v) && core.IsOriginal(v, constructorKey(), intrinsic.Builtin("Promise"), &constructorCache)
}

// hasPlainSpecies reports whether v is a promise from which "then" would derive a plain one.
//
//quince:inline
func hasPlainSpecies(v Value) bool {
	species := layout.Key(intrinsic.Builtin("Symbol.species"))
	return isNative(v) && core.IsOriginal(intrinsic.Builtin("Promise"), species, intrinsic.Builtin("get:Promise.@species"), &speciesCache)
}

// isPlainThen reports whether calling then on v only subscribes.
func isPlainThen(v, then Value) bool {
	return then == intrinsic.Builtin("Promise.prototype.then") && hasPlainSpecies(v)
}

// Cast is PromiseResolve for the original constructor.
func Cast(v Value) Value {
	if isNative(v) || IsPromise(v) && core.Get(v, constructorKey()) == intrinsic.Builtin("Promise") {
		return v
	}
	p := New()
	Resolve(p, v)
	return p
}

// Wait has a job run with the outcome of a value, as await does.
//
//quince:inline always
func Wait(v Value, job *Job) {
	if !isNative(v) {
		if !v.IsObject() || lacksThen(v, &thenCache) && !IsPromise(v) {
			job.Value = v
			jobs.Pending.Microtasks.Push(job)
			return
		}
		v = Cast(v)
	}
	Subscribe(v, job)
}

// Await has a coroutine, which is about to suspend, resumed with the outcome of a value.
func Await(coroutine, v Value) { Wait(v, &Job{Code: intrinsic.Code(resume), Target: coroutine}) }

func resume(job *Job) {
	sent := job.Value
	if job.Rejected {
		sent = core.Abrupt(layout.ResumeThrow, sent)
	}
	core.Continue(job.Target, sent)
}
