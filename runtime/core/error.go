package core

// An error records return addresses when it is made, under a hidden key. Its stack property is an
// accessor that turns them into text at the first read, as V8's does.

import (
	"quince/gc"
	"quince/runtime/frames"
	"quince/runtime/intrinsic"
	"quince/runtime/layout"
	"quince/runtime/text"
)

func messageKey() Key { return Key(intrinsic.Text("message")) }
func stackKey() Key   { return Key(intrinsic.Text("stack")) }

var (
	traceKey      Value
	stackAccessor Value
)

// A Trace is a stack that has not been turned into text.
type Trace struct {
	layout.Header
	returns *layout.Counted // KindWords
	skip    Value           // the name of the function whose frame, and those above it, are left out
	limit   int
}

const (
	maxTraceLimit = 1 << 16
	skipAllowance = 16 // frames recorded beyond the limit, for those that are skipped
)

// NewError makes an error with a message, which is a string or undefined, and the present stack.
func NewError(prototype, message Value) Value { return NewErrorBelow(prototype, message, undefined) }

// NewErrorBelow is NewError with CaptureStack's choice of frames.
func NewErrorBelow(prototype, message, below Value) Value {
	object := NewWithShape(RootShape(prototype, layout.KindError, layout.ObjectWords, 5))
	CaptureStack(object, below)
	if message != undefined {
		Put(object, messageKey(), message, layout.Hidden)
	}
	return object
}

// CaptureStack gives an extensible object a stack property. If below is a function, the stack starts at its caller.
func CaptureStack(object, below Value) {
	stack := undefined
	if limit := Peek(intrinsic.Builtin("Error"), Key(intrinsic.Text("stackTraceLimit"))); limit.IsNumber() {
		trace := &Trace{skip: layout.EmptyString, limit: max(0, min(ToInteger(limit), maxTraceLimit))}
		room := trace.limit
		if IsCallable(below) && FunctionOf(below).About.Source != 0 {
			trace.skip, room = FunctionOf(below).About.Name, room+skipAllowance
		}
		returns := gc.NewUnfilled(uint32(layout.KindWords), uint32(room), 8*uintptr(room))
		returns.Count = uint32(frames.Capture(intrinsic.Items[uintptr](returns, layout.ItemsOffset, room)))
		trace.returns, stack = returns, BoxCell(trace)
	}
	if stackAccessor == 0 {
		stackAccessor = NewAccessor(intrinsic.Builtin("%getStack%"), intrinsic.Builtin("%setStack%"))
	}
	Put(object, stackKey(), stackAccessor, layout.IsAccessor|layout.Configurable)
	Put(object, HiddenKey(&traceKey), stack, layout.Writable)
}

// stackHolder returns the first object in a chain of prototypes that has a stack, or null.
func stackHolder(v Value) Value {
	for ; v.IsObject(); v = ShapeOf(v).Prototype {
		if GetHidden(v, Key(traceKey)) != hole {
			return v
		}
	}
	return null
}

// GetStack is %getStack%.
//
//quince:method %getStack% 0 name=""
func GetStack(this Value) Value {
	holder := stackHolder(this)
	if holder == null {
		return undefined
	}
	stack := GetHidden(holder, Key(traceKey))
	if !stack.IsSymbol() || KindOf(stack) == layout.KindSymbol {
		return stack
	}
	stack = intrinsic.Untag[Trace](stack).format(holder)
	SetStack(holder, stack)
	return stack
}

// SetStack is %setStack%.
//
//quince:method %setStack% 1 name=""
func SetStack(this, stack Value) {
	if holder := stackHolder(this); holder != null {
		Put(holder, Key(traceKey), stack, layout.Writable)
	}
}

// A Frame is a line of a stack trace.
type Frame struct {
	Function, File Value
	Line, Column   int
}

// Text returns the line as it follows "at".
func (f Frame) Text() Value {
	where := Format("%s:%s:%s", f.File, Integer(f.Line), Integer(f.Column))
	if f.Line == 0 { // a built-in
		where = f.File
	}
	if f.Function == layout.EmptyString {
		return where
	}
	return Format("%s (%s)", f.Function, where)
}

// Frames returns the lines of a trace, innermost first.
func (t *Trace) Frames() []Frame {
	var all []Frame
	first := 0
	for _, pc := range intrinsic.Items[uintptr](t.returns, layout.ItemsOffset, int(t.returns.Count)) {
		for at := frames.Trace(pc); at.Next(); {
			f := Frame{text.FromUTF8(at.Function), Located(text.FromUTF8(at.File)), int(at.Line), int(at.Column)}
			if all = append(all, f); first == 0 && isCalled(f.Function, t.skip) {
				first = len(all)
			}
		}
	}
	return all[first:min(len(all), first+t.limit)]
}

// isCalled reports whether a frame's label, such as "new Point" or "Point.add", ends in a function's name.
func isCalled(label, name Value) bool {
	start := text.Length(label) - text.Length(name)
	return name != layout.EmptyString && start >= 0 && text.Equal(text.Substring(label, start, text.Length(label)), name) &&
		(start == 0 || text.At(label, start-1) == ' ' || text.At(label, start-1) == '.')
}

func (t *Trace) format(object Value) Value {
	stack := hole
	if intrinsic.FunctionAt[func(Value, *Trace, *Value)](intrinsic.Linked("errors.Prepare"))(object, t, &stack); stack != hole {
		return stack
	}
	stack = ErrorToString(object)
	for _, f := range t.Frames() {
		stack = Format("%s\n    at %s", stack, f.Text())
	}
	return stack
}

// ErrorToString is Error.prototype.toString.
//
//quince:method Error.prototype.toString 0
func ErrorToString(this Value) Value {
	if !this.IsObject() {
		ThrowIncompatible("Error.prototype.toString", this)
	}
	name := Get(this, nameKey())
	if name == undefined {
		name = text.FromASCII("Error")
	}
	name = ToString(name)
	message := Get(this, messageKey())
	if message == undefined {
		return name
	}
	return errorHeading(name, ToString(message))
}

func errorHeading(name, message Value) Value {
	if name == layout.EmptyString || message == layout.EmptyString {
		return text.Concat(name, message)
	}
	return Format("%s: %s", name, message)
}
