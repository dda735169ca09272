package weak

import (
	"quince/gc"
	"quince/runtime/core"
	"quince/runtime/intrinsic"
	"quince/runtime/jobs"
	"quince/runtime/layout"
)

func newWeakList(n int) *layout.Counted {
	return gc.NewCounted(uint32(layout.KindWeakValues), uint32(n), 8*uintptr(n))
}

//quince:kind KindWeakRef
type reference struct {
	layout.Object
	target *layout.Counted
	keptIn uint64 // the last turn in which the target was added to kept
}

var (
	// kept has the targets that must stay alive until the present turn's jobs are done.
	kept []Value
	turn uint64 = 1
	// watched has the registries with registrations.
	watched []Value
	// swept is gc.Cleared as it was when they were last looked through.
	swept uint64
)

func (r *reference) deref() Value {
	target := core.Items(r.target)[0]
	if target == hole {
		return undefined
	}
	if r.keptIn != turn {
		r.keptIn, jobs.AfterDrain = turn, endTurn
		kept = append(kept, target)
	}
	return target
}

//quince:constructor WeakRef 1
func ConstructReference(newTarget, target Value) Value {
	core.RequireNew(newTarget, "WeakRef")
	if !canBeHeld(target) {
		core.ThrowTypeError("WeakRef: invalid target")
	}
	object := core.NewInstance(core.PrototypeFrom(newTarget, intrinsic.Builtin("WeakRef.prototype")), layout.KindWeakRef, 4)
	r := intrinsic.Untag[reference](object)
	r.target = newWeakList(1)
	core.Items(r.target)[0] = target
	r.deref()
	return object
}

//quince:method WeakRef.prototype.deref 0
func Deref(this Value) Value {
	return receiver[reference](this, layout.KindWeakRef, "WeakRef.prototype.deref").deref()
}

//quince:constant WeakRef.prototype.@toStringTag "WeakRef"

//quince:kind KindFinalizationRegistry
type registry struct {
	layout.Object
	cleanup Value
	first   *registration
	tokens  Value // a WeakMap from each token to the last registration made with it
	watched bool
}

// A registration is on its registry's list until it is finished or unregistered, and then has no target.
type registration struct {
	layout.Header
	target              *layout.Counted
	held                Value
	previous, next, kin *registration // kin is the one before it with the same token
}

//quince:constructor FinalizationRegistry 1
func ConstructRegistry(newTarget, cleanup Value) Value {
	core.RequireNew(newTarget, "FinalizationRegistry")
	if !core.IsCallable(cleanup) {
		core.ThrowTypeError("FinalizationRegistry: cleanup must be callable")
	}
	prototype := core.PrototypeFrom(newTarget, intrinsic.Builtin("FinalizationRegistry.prototype"))
	tokens := core.NewInstance(layout.Null, layout.KindWeakMap, tableWords)
	object := core.NewInstance(prototype, layout.KindFinalizationRegistry, 6)
	r := intrinsic.Untag[registry](object)
	r.cleanup, r.tokens = cleanup, tokens
	return object
}

func requireToken(token Value) {
	if !canBeHeld(token) {
		core.ThrowTypeError("Invalid unregisterToken ('%s')", token)
	}
}

func (r *registry) lastWith(token Value) *registration {
	if v := intrinsic.Untag[table](r.tokens).get(token, hole); v != hole {
		return intrinsic.Untag[registration](v)
	}
	return nil
}

//quince:method FinalizationRegistry.prototype.register 2
func Register(this, target, held, token Value) {
	r := receiver[registry](this, layout.KindFinalizationRegistry, "FinalizationRegistry.prototype.register")
	switch {
	case !canBeHeld(target):
		core.ThrowTypeError("FinalizationRegistry.prototype.register: invalid target")
	case target == held:
		core.ThrowTypeError("FinalizationRegistry.prototype.register: target and holdings must not be same")
	case token != undefined:
		requireToken(token)
	}
	entry := &registration{target: newWeakList(1), held: held, next: r.first}
	core.Items(entry.target)[0] = target
	if r.first != nil {
		r.first.previous = entry
	}
	if r.first = entry; token != undefined {
		for entry.kin = r.lastWith(token); entry.kin != nil && entry.kin.target == nil; {
			entry.kin = entry.kin.kin
		}
		intrinsic.Untag[table](r.tokens).put(token, core.BoxCell(entry))
	}
	if !r.watched {
		r.watched, jobs.AfterDrain = true, endTurn
		link := newWeakList(1)
		core.Items(link)[0] = this
		watched = append(watched, core.BoxCell(link))
	}
}

// retire takes a registration off the list.
func (r *registry) retire(entry *registration) {
	if entry.previous != nil {
		entry.previous.next = entry.next
	} else {
		r.first = entry.next
	}
	if entry.next != nil {
		entry.next.previous = entry.previous
	}
	entry.target, entry.held, entry.previous, entry.next = nil, undefined, nil, nil
}

//quince:method FinalizationRegistry.prototype.unregister 1
func Unregister(this, token Value) (removed bool) {
	r := receiver[registry](this, layout.KindFinalizationRegistry, "FinalizationRegistry.prototype.unregister")
	requireToken(token)
	for entry := r.lastWith(token); entry != nil; entry = entry.kin {
		if entry.target != nil {
			r.retire(entry)
			removed = true
		}
	}
	intrinsic.Untag[table](r.tokens).remove(token)
	return removed
}

//quince:constant FinalizationRegistry.prototype.@toStringTag "FinalizationRegistry"

// endTurn releases the kept targets, and queues the cleanups that collections have made due.
func endTurn() {
	kept, turn = nil, turn+1
	if swept == gc.Cleared {
		return
	}
	swept = gc.Cleared
	alive := watched[:0]
	for _, link := range watched {
		object := core.Items(intrinsic.Untag[layout.Counted](link))[0]
		if object == hole {
			continue
		}
		alive = append(alive, link)
		for entry := intrinsic.Untag[registry](object).first; entry != nil; entry = entry.next {
			if core.Items(entry.target)[0] == hole {
				jobs.Enqueue(intrinsic.Code(finish), object, core.BoxCell(entry))
			}
		}
	}
	watched = alive
}

func finish(job *jobs.Job) {
	r, entry := intrinsic.Untag[registry](job.Target), intrinsic.Untag[registration](job.Value)
	if held := entry.held; entry.target != nil {
		r.retire(entry)
		core.Call1(r.cleanup, undefined, held)
	}
}
