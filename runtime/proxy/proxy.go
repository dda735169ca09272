// Package proxy is the Proxy constructor and the internal methods of proxies (ECMA-262 10.5). Core
// reaches them through a table that the first proxy installs. It imports core.
package proxy

import (
	"quince/runtime/core"
	"quince/runtime/intrinsic"
	"quince/runtime/layout"
)

// Value is a JavaScript value.
type Value = layout.Value

// A Proxy has the same struct whether or not it is callable. Both links are null once it is revoked.
//
//quince:kind KindProxy
type Proxy struct {
	layout.Function
	Target, Handler Value
}

// Of returns the struct of a proxy.
func Of(proxy Value) *Proxy { return intrinsic.Untag[Proxy](proxy) }

var methods = core.ProxyMethods{
	GetPrototypeOf: getPrototypeOf, SetPrototypeOf: setPrototypeOf,
	IsExtensible: isExtensible, PreventExtensions: preventExtensions,
	GetOwnProperty: getOwnProperty, DefineOwnProperty: defineOwnProperty,
	Has: has, Get: get, Set: set, Delete: deleteProperty, OwnKeys: ownKeys, Target: targetOf,
}

func targetOf(proxy Value) Value { return Of(proxy).Target }

// Construct is the Proxy constructor.
//
//quince:constructor Proxy 2 noprototype
func Construct(newTarget, target, handler Value) Value {
	core.RequireNew(newTarget, "Proxy")
	return create(target, handler)
}

func create(target, handler Value) Value {
	if !target.IsObject() || !handler.IsObject() {
		core.ThrowTypeError("Cannot create proxy with a non-object as target or handler")
	}
	core.Proxies = &methods
	kind := layout.KindProxy
	if core.IsCallable(target) {
		kind = layout.KindCallableProxy
	}
	proxy := core.NewInstance(layout.Null, kind, layout.FunctionWords+2)
	p := Of(proxy)
	p.Target, p.Handler = target, handler
	if kind == layout.KindCallableProxy {
		flags := core.FunctionOf(target).About.Flags&layout.FlagConstructor | layout.FlagMakesThis
		p.Code, p.About = intrinsic.Code(enter), core.NewFunctionInfo(layout.EmptyString, 0, flags)
	}
	return proxy
}

// Revocable is Proxy.revocable.
//
//quince:method Proxy.revocable 2
func Revocable(target, handler Value) Value {
	proxy, result := create(target, handler), core.NewObject()
	core.Define(result, core.Key(intrinsic.Text("proxy")), proxy)
	revoker := core.NewNative(intrinsic.Code(revoke), core.NewFunctionInfo(layout.EmptyString, 0, 0), proxy)
	core.Define(result, core.Key(intrinsic.Text("revoke")), revoker)
	return result
}

func revoke(callee *layout.Function, _, _ Value, _ int32, _, _, _, _ Value) Value {
	p := Of(*core.Captured(callee, 0))
	p.Target, p.Handler = layout.Null, layout.Null
	return layout.Undefined
}

// trapOf returns a proxy's target and handler, and the handler's function of a name or undefined.
//
//quince:inline always
func trapOf(proxy, name Value) (target, handler, trap Value) {
	core.CheckStack()
	return findTrap(proxy, name)
}

func findTrap(proxy, name Value) (target, handler, trap Value) {
	target, handler = Of(proxy).Target, Of(proxy).Handler
	if handler == layout.Null {
		core.ThrowTypeError("Cannot perform '%s' on a proxy that has been revoked", name)
	}
	if trap = core.Get(handler, core.Key(name)); trap.IsNullish() {
		return target, handler, layout.Undefined
	}
	if !core.IsCallable(trap) {
		core.ThrowTypeError("'%s' returned for property '%s' of object '%s' is not a function", trap, name, handler)
	}
	return target, handler, trap
}

func enter(callee *layout.Function, this, newTarget Value, count int32, a0, a1, a2, a3 Value) Value {
	args := core.RestArguments(0, count, a0, a1, a2, a3)
	if newTarget == layout.Undefined {
		target, handler, trap := trapOf(core.Box(callee), intrinsic.Text("apply"))
		if trap == layout.Undefined {
			return core.Apply(target, this, args)
		}
		return core.Call3(trap, handler, target, this, args)
	}
	target, handler, trap := trapOf(core.Box(callee), intrinsic.Text("construct"))
	if trap == layout.Undefined {
		return core.Construct(target, newTarget, core.ValuesOf(args)...)
	}
	result := core.Call3(trap, handler, target, args, newTarget)
	if !result.IsObject() {
		core.ThrowTypeError("'construct' on proxy: trap returned non-object ('%s')", result)
	}
	return result
}

func getPrototypeOf(proxy Value) Value {
	target, handler, trap := trapOf(proxy, intrinsic.Text("getPrototypeOf"))
	if trap == layout.Undefined {
		return core.GetPrototypeOf(target)
	}
	prototype := core.Call1(trap, handler, target)
	if !prototype.IsObject() && prototype != layout.Null {
		core.ThrowTypeError("'getPrototypeOf' on proxy: trap returned neither object nor null")
	}
	if !core.IsExtensible(target) && prototype != core.GetPrototypeOf(target) {
		core.ThrowTypeError("'getPrototypeOf' on proxy: proxy target is non-extensible but the trap did not return its actual prototype")
	}
	return prototype
}

func setPrototypeOf(proxy, prototype Value, throws bool) bool {
	target, handler, trap := trapOf(proxy, intrinsic.Text("setPrototypeOf"))
	if trap == layout.Undefined {
		return core.SetPrototypeOf(target, prototype, throws)
	}
	if !core.Truthy(core.Call2(trap, handler, target, prototype)) {
		return core.Refuse(throws, "'setPrototypeOf' on proxy: trap returned falsish for property 'undefined'")
	}
	if !core.IsExtensible(target) && prototype != core.GetPrototypeOf(target) {
		core.ThrowTypeError("'setPrototypeOf' on proxy: trap returned truish for setting a new prototype on the non-extensible proxy target")
	}
	return true
}

func isExtensible(proxy Value) bool {
	target, handler, trap := trapOf(proxy, intrinsic.Text("isExtensible"))
	if trap == layout.Undefined {
		return core.IsExtensible(target)
	}
	result := core.Truthy(core.Call1(trap, handler, target))
	if result != core.IsExtensible(target) {
		core.ThrowTypeError("'isExtensible' on proxy: trap result does not reflect extensibility of proxy target (which is '%s')", layout.Bool(!result))
	}
	return result
}

func preventExtensions(proxy Value, throws bool) bool {
	target, handler, trap := trapOf(proxy, intrinsic.Text("preventExtensions"))
	if trap == layout.Undefined {
		return core.PreventExtensions(target, throws)
	}
	if !core.Truthy(core.Call1(trap, handler, target)) {
		return core.Refuse(throws, "'preventExtensions' on proxy: trap returned falsish")
	}
	if core.IsExtensible(target) {
		core.ThrowTypeError("'preventExtensions' on proxy: trap returned truish but the proxy target is extensible")
	}
	return true
}
