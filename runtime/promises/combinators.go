package promises

import (
	"quince/runtime/core"
	"quince/runtime/intrinsic"
	"quince/runtime/layout"
)

// The combinators, which are the variants of Combine.
const (
	all = iota
	allSettled
	anyOne
	race
)

// A combination gathers the outcomes of some promises.
type combination struct {
	layout.Header
	result    *capability
	outcomes  []Value
	remaining int
	variant   int32
}

// An element is the reaction to one of them. Its job's target is the combination.
type element struct {
	Job
	index int
}

//quince:method Promise.all 1 variant=0
//quince:method Promise.allSettled 1 variant=1
//quince:method Promise.any 1 variant=2
//quince:method Promise.race 1 variant=3
func Combine(this, iterable Value, variant int32) Value {
	core.RequireReceiver(this, [...]string{"Promise.all", "Promise.allSettled", "Promise.any", "Promise.race"}[variant])
	c := &combination{result: newCapability(this), remaining: 1, variant: variant}
	if intrinsic.Try(func() {
		resolve := core.Get(this, layout.Key(intrinsic.Text("resolve")))
		if !core.IsCallable(resolve) {
			core.ThrowTypeError("Promise resolve or reject function is not callable")
		}
		core.Iterate(iterable, func(v Value) bool {
			c.add(this, core.Call1(resolve, this, v))
			return true
		})
		if c.remaining--; c.remaining == 0 && variant == anyOne {
			core.Throw(c.aggregateError())
		} else if c.remaining == 0 && variant != race {
			c.finish()
		}
	}) {
		core.Call1(c.result.reject, undefined, core.TakeException())
	}
	return c.result.promise
}

var elementThenCache layout.Cache

func (c *combination) add(constructor, p Value) {
	job := (&element{index: len(c.outcomes)}).Start(intrinsic.Code(settleElement), core.BoxCell(c))
	if c.remaining++; c.variant != race {
		c.outcomes = append(c.outcomes, undefined)
	}
	then := core.GetMethod(p, thenKey(), &elementThenCache)
	if constructor == intrinsic.Builtin("Promise") && isPlainThen(p, then) {
		Subscribe(p, job)
		return
	}
	onFulfilled, onRejected := c.result.resolve, c.result.reject
	recorder := core.NewNative(intrinsic.Code(recordValue), unary, core.BoxCell(job))
	if c.records(false) {
		onFulfilled = recorder
	}
	if c.records(true) {
		onRejected = core.NewClosure(intrinsic.Code(recordReason), unary, core.FunctionOf(recorder).Scope, 0)
	}
	core.Call2(then, p, onFulfilled, onRejected)
}

// records reports whether an outcome goes in the list, rather than deciding the result.
func (c *combination) records(rejects bool) bool {
	return c.variant == allSettled || c.variant == all && !rejects || c.variant == anyOne && rejects
}

func recordValue(f *layout.Function, _, _ Value, _ int32, v, _, _, _ Value) Value {
	return recordOnce(f, v, false)
}

func recordReason(f *layout.Function, _, _ Value, _ int32, reason, _, _, _ Value) Value {
	return recordOnce(f, reason, true)
}

func recordOnce(f *layout.Function, v Value, rejects bool) Value {
	if e := take(f); e != undefined {
		job := intrinsic.Untag[Job](e)
		job.Value, job.Rejected = v, rejects
		settleElement(job)
	}
	return undefined
}

func settleElement(job *Job) {
	c, outcome := intrinsic.Untag[combination](job.Target), job.Value
	if !c.records(job.Rejected) {
		Complete(core.BoxCell(c.result), outcome, job.Rejected)
		return
	}
	if c.variant == allSettled {
		outcome = settlement(outcome, job.Rejected)
	}
	c.outcomes[intrinsic.Cast[element](job).index] = outcome
	if c.remaining--; c.remaining == 0 {
		c.finish()
	}
}

func settlement(v Value, rejects bool) Value {
	shape, status := intrinsic.Linked(`shape:0"status"0"value"`), intrinsic.Text("fulfilled")
	if rejects {
		shape, status = intrinsic.Linked(`shape:0"status"0"reason"`), intrinsic.Text("rejected")
	}
	object := core.NewWithShape(intrinsic.Pointer[layout.Shape](shape))
	slots := intrinsic.Items[Value](intrinsic.Untag[layout.Object](object), 8*layout.ObjectWords, 2)
	slots[0], slots[1] = status, v
	return object
}

func (c *combination) finish() {
	if c.variant == anyOne {
		core.Call1(c.result.reject, undefined, c.aggregateError())
	} else {
		core.Call1(c.result.resolve, undefined, core.NewArrayOf(c.outcomes))
	}
}

func (c *combination) aggregateError() Value {
	failure := core.NewError(intrinsic.Builtin("AggregateError.prototype"), intrinsic.Text("All promises were rejected"))
	core.Put(failure, layout.Key(intrinsic.Text("errors")), core.NewArrayOf(c.outcomes), layout.Hidden)
	return failure
}
