package regexps

// These tests decide whether a method may skip the steps that no program could observe.

import (
	"quince/runtime/core"
	"quince/runtime/intrinsic"
	"quince/runtime/layout"
)

var caches [13]layout.Cache

//quince:inline always
func has(object, name, original Value, cache int) bool {
	return core.IsOriginal(object, layout.Key(name), original, &caches[cache])
}

// hasOriginalExec also checks that reading and writing lastIndex has no effects.
//
//quince:inline
func hasOriginalExec(object Value) bool {
	return hasPlainShape(object) && lastIndexSlot(object).IsNumber() &&
		has(object, intrinsic.Text("exec"), intrinsic.Builtin("RegExp.prototype.exec"), 0)
}

// isUnpatched adds the accessors that the flags are read through.
func isUnpatched(object Value) bool {
	return hasOriginalExec(object) &&
		has(object, intrinsic.Text("flags"), intrinsic.Builtin("get:RegExp.prototype.flags"), 1) &&
		has(object, intrinsic.Text("hasIndices"), intrinsic.Builtin("get:RegExp.prototype.hasIndices"), 2) &&
		has(object, intrinsic.Text("global"), intrinsic.Builtin("get:RegExp.prototype.global"), 3) &&
		has(object, intrinsic.Text("ignoreCase"), intrinsic.Builtin("get:RegExp.prototype.ignoreCase"), 4) &&
		has(object, intrinsic.Text("multiline"), intrinsic.Builtin("get:RegExp.prototype.multiline"), 5) &&
		has(object, intrinsic.Text("dotAll"), intrinsic.Builtin("get:RegExp.prototype.dotAll"), 6) &&
		has(object, intrinsic.Text("unicode"), intrinsic.Builtin("get:RegExp.prototype.unicode"), 7) &&
		has(object, intrinsic.Text("unicodeSets"), intrinsic.Builtin("get:RegExp.prototype.unicodeSets"), 8) &&
		has(object, intrinsic.Text("sticky"), intrinsic.Builtin("get:RegExp.prototype.sticky"), 9)
}

// copiesPlainly adds what split and matchAll consult as they make their copy.
func copiesPlainly(object Value) bool {
	constructor := intrinsic.Builtin("RegExp")
	return isUnpatched(object) && has(object, intrinsic.Text("constructor"), constructor, 10) &&
		has(constructor, intrinsic.Builtin("Symbol.species"), intrinsic.Builtin("get:RegExp.@species"), 11) &&
		has(object, intrinsic.Builtin("Symbol.match"), intrinsic.Builtin("RegExp.prototype.@match"), 12)
}
