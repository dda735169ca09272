package coroutines

import (
	"quince/runtime/core"
	"quince/runtime/intrinsic"
	"quince/runtime/jobs"
	"quince/runtime/layout"
	"quince/runtime/promises"
)

// An asyncGenerator is ECMA-262 27.6.3. It is running from a resumption until it yields, and while it
// waits for a value to return.
//
//quince:kind KindAsyncGenerator
type asyncGenerator struct {
	layout.Coroutine
	requests jobs.Queue // each has a promise as its Target, and a layout.ResumeMode as its Code
	state    core.GeneratorState
}

const asyncGeneratorWords = 6

func asyncOf(g Value) *asyncGenerator { return intrinsic.Untag[asyncGenerator](g) }

// NewAsyncGenerator makes the object that an async generator function returns.
func NewAsyncGenerator(function Value) Value {
	prototype := core.PrototypeFrom(function, intrinsic.Builtin("%AsyncGeneratorPrototype%"))
	g := core.NewInstance(prototype, layout.KindAsyncGenerator, asyncGeneratorWords)
	asyncOf(g).state = core.GeneratorNew
	return g
}

// The variant is a layout.ResumeMode.
//
//quince:method %AsyncGeneratorPrototype%.next 1 variant=0
//quince:method %AsyncGeneratorPrototype%.return 1 variant=1
//quince:method %AsyncGeneratorPrototype%.throw 1 variant=2
func Ask(this, v Value, variant int32) Value {
	mode := layout.ResumeMode(variant)
	if !core.Is(this, layout.KindAsyncGenerator) {
		message := core.Format("%s method called on incompatible receiver %s", methodName(mode), this)
		return promises.Rejected(core.NewError(intrinsic.Builtin("TypeError.prototype"), message))
	}
	core.CheckStack()
	g, p := asyncOf(this), promises.New()
	g.requests.Push(&jobs.Job{Code: uintptr(mode), Target: p, Value: v})
	switch {
	case g.state == core.GeneratorRunning:
	case g.state == core.GeneratorDone || g.state == core.GeneratorNew && mode != layout.ResumeNext:
		g.drain()
	default:
		g.state = core.GeneratorRunning
		core.Continue(this, undefined)
	}
	return p
}

// Request gives the completion with which an async generator goes on after a yield.
//
//quince:inline
func Request(g Value) (Value, layout.ResumeMode) {
	first := asyncOf(g).requests.First
	return first.Value, layout.ResumeMode(first.Code)
}

var resultCache layout.Cache

// answer is AsyncGeneratorCompleteStep.
func (g *asyncGenerator) answer(v Value, done, rejects bool) {
	if p := g.requests.Pop().Target; rejects {
		promises.Reject(p, v)
	} else {
		promises.ResolveAt(p, core.NewResult(v, done), &resultCache)
	}
}

// YieldAsync answers a request, and reports whether the generator must suspend to wait for another.
func YieldAsync(generator, v Value) bool {
	g := asyncOf(generator)
	if g.answer(v, false, false); g.requests.First != nil {
		return false
	}
	g.state = core.GeneratorYielded
	return true
}

// FinishAsync answers a request with an async generator's last result, and then the others.
func FinishAsync(generator, v Value, rejects bool) {
	asyncOf(generator).answer(v, true, rejects)
	asyncOf(generator).drain()
}

// drain is AsyncGeneratorDrainQueue.
func (g *asyncGenerator) drain() {
	g.state, g.Frame = core.GeneratorRunning, undefined
	for g.requests.First != nil {
		switch v, mode := Request(core.Box(g)); mode {
		case layout.ResumeNext:
			g.answer(undefined, true, false)
		case layout.ResumeThrow:
			g.answer(v, true, true)
		default:
			if !intrinsic.Try(func() { promises.Wait(v, &jobs.Job{Code: intrinsic.Code(finishReturn), Target: core.Box(g)}) }) {
				return
			}
			g.answer(core.TakeException(), true, true)
		}
	}
	g.state = core.GeneratorDone
}

func finishReturn(job *jobs.Job) { FinishAsync(job.Target, job.Value, job.Rejected) }
