package errors

// Error.prepareStackTrace lets a program format stacks itself, from CallSite objects. Only a program
// that mentions it, or reflects, links this file.

import (
	"quince/runtime/core"
	"quince/runtime/intrinsic"
	"quince/runtime/layout"
	"quince/runtime/text"
)

// The internal slots of a CallSite.
const (
	labelSlot = iota
	fileSlot
	lineSlot
	columnSlot
	siteSlots
)

// preparing is set while a program's function formats a stack, so that its own errors do not call it.
var preparing bool

// Prepare stores what the program's Error.prepareStackTrace, if it has one, makes of a trace. Core calls it.
//
//quince:when builtin:Error.prepareStackTrace
func Prepare(object Value, trace *core.Trace, stack *Value) {
	constructor := intrinsic.Builtin("Error")
	prepare := core.Get(constructor, core.Key(intrinsic.Text("prepareStackTrace")))
	if preparing || !core.IsCallable(prepare) || prepare == intrinsic.Builtin("Error.prepareStackTrace") {
		return
	}
	prototype, sites := intrinsic.Builtin("%CallSitePrototype%"), core.NewEmptyArray(0)
	for _, f := range trace.Frames() {
		site := core.NewBranded(prototype, prototype, siteSlots)
		*core.Slot(site, labelSlot), *core.Slot(site, fileSlot) = f.Function, f.File
		*core.Slot(site, lineSlot), *core.Slot(site, columnSlot) = core.Integer(f.Line), core.Integer(f.Column)
		core.Push(sites, site)
	}
	preparing = true
	threw := intrinsic.Try(func() { *stack = core.Call2(prepare, constructor, object, sites) })
	if preparing = false; threw {
		core.Throw(core.TakeException())
	}
}

// PrepareStackTrace is Error.prepareStackTrace.
//
//quince:method Error.prepareStackTrace 2 name="ErrorPrepareStackTrace"
func PrepareStackTrace(object, sites Value) Value {
	stack := core.Call0(intrinsic.Builtin("Error.prototype.toString"), object)
	for i := range core.LengthOf(core.ToObject(sites)) {
		stack = core.Format("%s\n    at %s", stack, core.ToString(core.GetAt(sites, i)))
	}
	return stack
}

//quince:object %CallSitePrototype%

// SiteSlot is the CallSite methods that return an internal slot.
//
//quince:method %CallSitePrototype%.getFileName 0 variant=1
//quince:method %CallSitePrototype%.getScriptNameOrSourceURL 0 variant=1
//quince:method %CallSitePrototype%.getLineNumber 0 variant=2
//quince:method %CallSitePrototype%.getColumnNumber 0 variant=3
func SiteSlot(this Value, variant int32) Value {
	if !core.HasBrand(this, intrinsic.Builtin("%CallSitePrototype%")) {
		core.ThrowTypeError("CallSite method expects CallSite as receiver")
	}
	return *core.Slot(this, int(variant))
}

// IsConstructor is %CallSitePrototype%.isConstructor.
//
//quince:method %CallSitePrototype%.isConstructor 0
func IsConstructor(this Value) bool {
	label := SiteSlot(this, labelSlot)
	return text.Is(text.Substring(label, 0, min(4, text.Length(label))), "new ")
}

// names splits a label such as "Point.add" into its type, or null, and its function, or null.
func names(site Value) (typeName, function Value) {
	label := SiteSlot(site, labelSlot)
	n := text.Length(label)
	if n == 0 {
		return layout.Null, layout.Null
	}
	if IsConstructor(site) {
		return layout.Null, text.Substring(label, 4, n)
	}
	for i := range n {
		if text.At(label, i) == '.' {
			return text.Substring(label, 0, i), text.Substring(label, i+1, n)
		}
	}
	return layout.Null, label
}

// GetFunctionName is %CallSitePrototype%.getFunctionName.
//
//quince:method %CallSitePrototype%.getFunctionName 0
func GetFunctionName(this Value) Value {
	_, function := names(this)
	return function
}

// GetTypeName is %CallSitePrototype%.getTypeName.
//
//quince:method %CallSitePrototype%.getTypeName 0
func GetTypeName(this Value) Value {
	typeName, _ := names(this)
	return typeName
}

// GetMethodName is %CallSitePrototype%.getMethodName.
//
//quince:method %CallSitePrototype%.getMethodName 0
func GetMethodName(this Value) Value {
	if typeName, function := names(this); typeName != layout.Null {
		return function
	}
	return layout.Null
}

// IsToplevel is %CallSitePrototype%.isToplevel.
//
//quince:method %CallSitePrototype%.isToplevel 0
func IsToplevel(this Value) bool { return GetTypeName(this) == layout.Null && !IsConstructor(this) }

// NotRecorded gives undefined: a trace holds no receivers or functions, as V8's holds none for strict code.
//
//quince:method %CallSitePrototype%.getThis 0
//quince:method %CallSitePrototype%.getFunction 0
//quince:method %CallSitePrototype%.getEvalOrigin 0
func NotRecorded() {}

// IsSpecial gives false: a trace holds only frames of ordinary calls in the program.
//
//quince:method %CallSitePrototype%.isEval 0
//quince:method %CallSitePrototype%.isNative 0
//quince:method %CallSitePrototype%.isAsync 0
//quince:method %CallSitePrototype%.isPromiseAll 0
func IsSpecial() bool { return false }

// SiteToString is %CallSitePrototype%.toString.
//
//quince:method %CallSitePrototype%.toString 0
func SiteToString(this Value) Value {
	return core.Frame{
		Function: SiteSlot(this, labelSlot), File: SiteSlot(this, fileSlot),
		Line: core.ToInteger(SiteSlot(this, lineSlot)), Column: core.ToInteger(SiteSlot(this, columnSlot)),
	}.Text()
}
