package core

// The built-in objects that the object model itself needs. Other packages add their methods.
//
//quince:object Object.prototype proto=null attrs=-
//quince:object Array.prototype kind=array attrs=-
//quince:object String.prototype kind=string attrs=-
//quince:object Number.prototype kind=number attrs=-
//quince:alias globalThis global
//quince:constant Infinity Infinity
//quince:constant NaN NaN
//quince:constant undefined undefined

// FunctionPrototype is Function.prototype.
//
//quince:method Function.prototype 0 name="" proto=Object.prototype attrs=-
func FunctionPrototype() {}
