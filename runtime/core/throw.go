package core

import (
	"quince/runtime/frames"
	"quince/runtime/intrinsic"
	"quince/runtime/layout"
	"quince/runtime/sys"
	"quince/runtime/text"
)

var pending Value

// Throw throws any value.
//
//quince:cold
func Throw(v Value) {
	pending = v
	frames.Unwind()
}

// TakeException returns what has just been caught.
//
//quince:inline
func TakeException() Value {
	v := pending
	pending = undefined
	return v
}

// ThrowError throws a new error with a prototype, and a message made by Format.
//
//quince:cold
func ThrowError(prototype Value, format string, args ...Value) {
	Throw(NewError(prototype, Format(format, args...)))
}

// ThrowTypeError is ThrowError for a TypeError.
//
//quince:cold
func ThrowTypeError(format string, args ...Value) {
	ThrowError(intrinsic.Builtin("TypeError.prototype"), format, args...)
}

// ThrowRangeError is ThrowError for a RangeError.
//
//quince:cold
func ThrowRangeError(format string, args ...Value) {
	ThrowError(intrinsic.Builtin("RangeError.prototype"), format, args...)
}

// ThrowReferenceError is ThrowError for a ReferenceError.
//
//quince:cold
func ThrowReferenceError(format string, args ...Value) {
	ThrowError(intrinsic.Builtin("ReferenceError.prototype"), format, args...)
}

// ThrowSyntaxError is ThrowError for a SyntaxError.
//
//quince:cold
func ThrowSyntaxError(format string, args ...Value) {
	ThrowError(intrinsic.Builtin("SyntaxError.prototype"), format, args...)
}

// Refuse returns false, or under throws throws a TypeError.
//
//quince:cold
func Refuse(throws bool, format string, args ...Value) bool {
	if throws {
		ThrowTypeError(format, args...)
	}
	return false
}

// RequireReceiver throws unless what a method was called on is an object.
func RequireReceiver(v Value, method string) {
	if !v.IsObject() {
		ThrowTypeError("%s called on non-object", text.FromASCII(method))
	}
}

// ThrowIncompatible throws the TypeError for a method, such as "Map.prototype.get", called on the wrong object.
//
//quince:cold
func ThrowIncompatible(method string, receiver Value) {
	ThrowTypeError("Method %s called on incompatible receiver %s", text.FromASCII(method), receiver)
}

// RequireNew throws unless a built-in constructor was called with new.
func RequireNew(newTarget Value, name string) {
	if newTarget == undefined {
		ThrowTypeError("Constructor %s requires 'new'", text.FromASCII(name))
	}
}

// ThrowUninitialized throws the ReferenceError for a binding in its dead zone.
//
//quince:cold
func ThrowUninitialized(name Value) {
	if name == intrinsic.Text("this") {
		ThrowReferenceError("Must call super constructor in derived class before accessing 'this' or returning from derived constructor")
	}
	ThrowReferenceError("Cannot access '%s' before initialization", name)
}

// ThrowStackOverflow throws the RangeError for too deep a recursion. It runs in the stack's reserve.
//
//quince:cold
func ThrowStackOverflow() { ThrowRangeError("Maximum call stack size exceeded") }

// ThrowInvalidStringLength throws the RangeError for too long a string.
//
//quince:cold
func ThrowInvalidStringLength() { ThrowRangeError("Invalid string length") }

// Format makes a message from ASCII text. %s stands for the Display of the next argument, and %t for
// its type, followed by its value if it is a simple one.
func Format(format string, args ...Value) Value {
	var b text.Builder
	for i := 0; i < len(format); i++ {
		if format[i] != '%' || len(args) == 0 || i+1 == len(format) || format[i+1] != 's' && format[i+1] != 't' {
			b.AddUnit(uint16(format[i]))
			continue
		}
		v := args[0]
		args = args[1:]
		if i++; format[i] == 's' {
			b.Add(Display(v))
			continue
		}
		b.Add(TypeOf(v))
		if v.IsString() {
			b.Add(Format(` "%s"`, v))
		} else if v.IsNumber() || v.IsBool() || v == null {
			b.Add(Format(" %s", v))
		}
	}
	return b.String()
}

// Display describes any value as V8's messages do, and runs no program's code.
func Display(v Value) Value {
	for v.IsObject() && IsProxy(v) {
		v = Proxies.Target(v)
	}
	switch {
	case !v.IsObject():
		return primitiveText(v)
	case IsCallable(v):
		source := FunctionText(v)
		if n := text.Length(source); n > 128 {
			return Format("%s...<omitted>...%s", text.Substring(source, 0, 111), text.Substring(source, n-2, n))
		}
		return source
	case KindOf(v) == layout.KindError:
		return errorHeading(stringOrEmpty(Peek(v, nameKey())), stringOrEmpty(Peek(v, messageKey())))
	}
	if Peek(v, Key(intrinsic.Text("toString"))) == intrinsic.Builtin("Object.prototype.toString") {
		if constructor := Peek(v, constructorKey()); IsCallable(constructor) && FunctionOf(constructor).About.Name != layout.EmptyString {
			return Format("#<%s>", FunctionOf(constructor).About.Name)
		}
	}
	if tag := Peek(v, Key(intrinsic.Builtin("Symbol.toStringTag"))); tag.IsString() {
		return Format("[object %s]", tag)
	}
	return BuiltinText(v)
}

func stringOrEmpty(v Value) Value {
	if v.IsString() {
		return v
	}
	return layout.EmptyString
}

// BuiltinText returns what Object.prototype.toString does for an object that has no Symbol.toStringTag.
func BuiltinText(object Value) Value {
	switch kind := KindOf(object); {
	case IsArray(object):
		return intrinsic.Text("[object Array]")
	case IsCallable(object):
		return intrinsic.Text("[object Function]")
	case kind == layout.KindArguments:
		return intrinsic.Text("[object Arguments]")
	case kind == layout.KindError:
		return intrinsic.Text("[object Error]")
	case kind == layout.KindDate:
		return intrinsic.Text("[object Date]")
	case kind == layout.KindRegExp:
		return intrinsic.Text("[object RegExp]")
	case kind == layout.KindStringObject:
		return intrinsic.Text("[object String]")
	case Unwrap(object).IsBool():
		return intrinsic.Text("[object Boolean]")
	case Unwrap(object).IsNumber():
		return intrinsic.Text("[object Number]")
	}
	return intrinsic.Text("[object Object]")
}

// ReportUncaught prints an exception that ends the program.
func ReportUncaught(v Value) {
	report := undefined
	if v.IsObject() && intrinsic.Try(func() {
		report = intrinsic.FunctionAt[func(Value) Value](intrinsic.Linked("inspect.Uncaught"))(v)
	}) {
		TakeException()
	}
	if !report.IsString() {
		report = Display(v)
	}
	sys.Print(sys.Stderr, append(text.UTF8(report), '\n'))
}
