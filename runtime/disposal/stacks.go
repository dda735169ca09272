// Package disposal is DisposableStack and AsyncDisposableStack, which hold what a scope's "using"
// declarations would. It imports core, lang and promises.
//
// In each method, the variant is 1 for the asynchronous class.
package disposal

import (
	"quince/runtime/core"
	"quince/runtime/intrinsic"
	"quince/runtime/lang"
	"quince/runtime/layout"
	"quince/runtime/promises"
)

// Value is a JavaScript value.
type Value = layout.Value

const undefined = layout.Undefined

//quince:constant DisposableStack.prototype.@toStringTag "DisposableStack"
//quince:constant AsyncDisposableStack.prototype.@toStringTag "AsyncDisposableStack"
//quince:alias DisposableStack.prototype.@dispose DisposableStack.prototype.dispose
//quince:alias AsyncDisposableStack.prototype.@asyncDispose AsyncDisposableStack.prototype.disposeAsync

// A class is one of the two. Its prototype is the brand of its instances, whose one slot has their
// resources, or undefined once they are disposed of.
type class int32

func (c class) prototype() Value {
	if c == 0 {
		return intrinsic.Builtin("DisposableStack.prototype")
	}
	return intrinsic.Builtin("AsyncDisposableStack.prototype")
}

func (c class) name() Value {
	if c == 0 {
		return intrinsic.Text("DisposableStack")
	}
	return intrinsic.Text("AsyncDisposableStack")
}

func (c class) make(prototype, resources Value) Value {
	stack := core.NewBranded(prototype, c.prototype(), 1)
	*core.Slot(stack, 0) = resources
	return stack
}

func (c class) resources(this Value, method string) Value {
	if !core.HasBrand(this, c.prototype()) {
		core.ThrowTypeError("Method %s.prototype.%s called on incompatible receiver %s", c.name(), core.Format(method), this)
	}
	return *core.Slot(this, 0)
}

// open is resources for a stack that must not have been disposed of.
func (c class) open(this Value, method string) Value {
	resources := c.resources(this, method)
	if resources == undefined {
		core.ThrowReferenceError("Cannot call %s.prototype.%s on an already-disposed %s", c.name(), core.Format(method), c.name())
	}
	return resources
}

//quince:constructor DisposableStack 0 variant=0
//quince:constructor AsyncDisposableStack 0 variant=1
func Construct(newTarget Value, variant int32) Value {
	c := class(variant)
	if newTarget == undefined {
		core.ThrowTypeError("Constructor %s requires 'new'", c.name())
	}
	return c.make(core.PrototypeFrom(newTarget, c.prototype()), lang.NewResources())
}

//quince:method DisposableStack.prototype.use 1 variant=0
//quince:method AsyncDisposableStack.prototype.use 1 variant=1
func Use(this, v Value, variant int32) Value {
	lang.AddResource(class(variant).open(this, "use"), v, variant == 1)
	return v
}

//quince:method DisposableStack.prototype.dispose 0
func Dispose(this Value) {
	if resources := class(0).resources(this, "dispose"); resources != undefined {
		*core.Slot(this, 0) = undefined
		lang.Dispose(resources)
	}
}

// A disposing is the rest of disposeAsync. Its job's target is the promise of that.
type disposing struct {
	promises.Job
	resources Value
}

//quince:method AsyncDisposableStack.prototype.disposeAsync 0
func DisposeAsync(this Value) Value {
	p, resources := promises.New(), undefined
	switch {
	case intrinsic.Try(func() { resources = class(1).resources(this, "disposeAsync") }):
		promises.Reject(p, core.TakeException())
	case resources == undefined:
		promises.Resolve(p, undefined)
	default:
		*core.Slot(this, 0) = undefined
		goOn((&disposing{resources: resources}).Start(intrinsic.Code(goOn), p))
	}
	return p
}

func goOn(job *promises.Job) {
	resources := intrinsic.Cast[disposing](job).resources
	if job.Rejected {
		job.Rejected = false
		lang.Suppress(resources, job.Value)
	}
	pending, waits := undefined, false
	switch {
	case intrinsic.Try(func() { pending, waits = lang.Dispose(resources) }):
		promises.Reject(job.Target, core.TakeException())
	case !waits:
		promises.Resolve(job.Target, undefined)
	case intrinsic.Try(func() { promises.Wait(pending, job) }):
		job.Value, job.Rejected = core.TakeException(), true
		goOn(job)
	}
}

//quince:method DisposableStack.prototype.adopt 2 variant=0
//quince:method AsyncDisposableStack.prototype.adopt 2 variant=1
func Adopt(this, v, onDispose Value, variant int32) Value {
	lang.AddCallback(class(variant).open(this, "adopt"), onDispose, v, variant == 1)
	return v
}

//quince:method DisposableStack.prototype.defer 1 variant=0
//quince:method AsyncDisposableStack.prototype.defer 1 variant=1
func DeferCall(this, onDispose Value, variant int32) {
	lang.AddCallback(class(variant).open(this, "defer"), onDispose, layout.Hole, variant == 1)
}

//quince:method DisposableStack.prototype.move 0 variant=0
//quince:method AsyncDisposableStack.prototype.move 0 variant=1
func Move(this Value, variant int32) Value {
	c := class(variant)
	resources := c.open(this, "move")
	*core.Slot(this, 0) = undefined
	return c.make(c.prototype(), resources)
}

//quince:getter DisposableStack.prototype.disposed variant=0
//quince:getter AsyncDisposableStack.prototype.disposed variant=1
func Disposed(this Value, variant int32) bool {
	return class(variant).resources(this, "disposed") == undefined
}
