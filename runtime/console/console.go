// Package console is the global console and its class. Its Go prints primitives; anything else goes
// through the TypeScript of node/inspect. It imports that, core, text, process and sys.
package console

import (
	"quince/runtime/core"
	"quince/runtime/intrinsic"
	"quince/runtime/layout"
	"quince/runtime/node/inspect"
	"quince/runtime/process"
	"quince/runtime/sys"
	"quince/runtime/text"
)

// Value is a JavaScript value.
type Value = layout.Value

//quince:object console
//quince:constant console.@toStringTag "console"
//quince:alias %modules%.console console

// indentation is how many spaces the open groups put before each line.
var indentation int

// SetConsoleIndentation follows the opening and closing of groups.
//
//quince:primitive
//quince:cold
func SetConsoleIndentation(spaces int) { indentation = spaces }

//quince:when console.SetConsoleIndentation
func indent(line *Value) {
	if indentation > 0 {
		indented := inspect.IndentLines(text.Concat(intrinsic.Text("\n"), *line), indentation)
		*line = text.Substring(indented, 1, text.Length(indented))
	}
}

// PrintLine prints a string and a newline, indented as the open groups require.
//
//quince:primitive
func PrintLine(fd int, line Value) {
	indent(&line)
	if divert(fd, &line); line != layout.Undefined {
		process.Write(fd, line)
		sys.Room(fd)[0] = '\n'
		sys.Advance(1)
		sys.EndMessage()
	}
}

// divert gives a line to a stream's write that the program has replaced, and then makes it undefined.
//
//quince:when process.divertIfPatched
func divert(fd int, line *Value) {
	if process.Divert(fd, text.Concat(*line, intrinsic.Text("\n"))) {
		*line = layout.Undefined
	}
}

// WriteLine prints a string and a newline to standard output.
func WriteLine(line Value) { PrintLine(sys.Stdout, line) }

// Primitive returns the text that console.log shows for a primitive.
func Primitive(v Value) Value { return primitiveFor(sys.Stdout, v) }

// defaultsExposed is set once the program can have changed how the inspector shows a primitive.
var defaultsExposed bool

// DistrustDefaults sends primitives through the inspector from now on.
//
//quince:primitive
//quince:cold
func DistrustDefaults() { defaultsExposed = true }

func format(fd int, args []Value) Value {
	return core.Call2(intrinsic.Builtin("%formatLine%"), layout.Undefined, core.NewArrayOf(args), layout.Bool(HasColors(fd)))
}

//quince:when console.DistrustDefaults
func formatIfExposed(fd int, v *Value) {
	if defaultsExposed {
		*v = format(fd, []Value{*v})
	}
}

func primitiveFor(fd int, v Value) Value {
	if formatIfExposed(fd, &v); v.IsString() {
		return v
	}
	var plain Value
	on, off := "\x1b[33m", "\x1b[39m"
	switch {
	case v == core.Double(intrinsic.Float64From(1<<63)):
		plain = intrinsic.Text("-0")
	case v.IsNumber():
		plain = core.NumberToString(core.Float(v))
	case v.IsSymbol():
		plain, on = core.SymbolText(v), "\x1b[32m"
	case v.IsBigInt():
		plain = text.Concat(core.ToString(v), intrinsic.Text("n"))
	case v == layout.Undefined:
		plain, on = core.ToString(v), "\x1b[90m"
	case v == layout.Null:
		plain, on, off = core.ToString(v), "\x1b[1m", "\x1b[22m"
	default:
		plain = core.ToString(v)
	}
	if HasColors(fd) {
		return core.Concat3(text.FromASCII(on), plain, text.FromASCII(off))
	}
	return plain
}

// needsFormatting reports whether some arguments are more than primitives to be joined with spaces.
func needsFormatting(args []Value) bool {
	for _, v := range args {
		if v.IsObject() {
			return true
		}
	}
	return len(args) > 1 && args[0].IsString() && text.ViewOf(args[0]).IndexUnit('%', 0) >= 0
}

// Log prints its arguments on one line of the descriptor that variant names.
//
//quince:method console.log 0 variant=1 attrs=wec
//quince:method console.info 0 variant=1 attrs=wec
//quince:method console.debug 0 variant=1 attrs=wec
//quince:method console.warn 0 variant=2 attrs=wec
//quince:method console.error 0 variant=2 attrs=wec
//quince:method console.dirxml 0 variant=1 attrs=wec
func Log(variant int32, args []Value) {
	fd, line := int(variant), layout.EmptyString
	if needsFormatting(args) {
		PrintLine(fd, format(fd, args))
		return
	}
	for i, v := range args {
		if i == 0 {
			line = primitiveFor(fd, v)
		} else {
			line = core.Concat3(line, intrinsic.Text(" "), primitiveFor(fd, v))
		}
	}
	PrintLine(fd, line)
}

// ConsoleWarning is process.emitWarning. A program without process has no listeners, and is spared its code.
//
//quince:primitive
func ConsoleWarning(message Value) {
	if emitWarning(&message); message != layout.Undefined {
		PrintLine(sys.Stderr, core.Format("(node:%s) Warning: %s", core.Integer(sys.ProcessID()), message))
	}
}

//quince:when builtin:process
func emitWarning(message *Value) {
	core.Invoke(intrinsic.Builtin("process"), layout.Key(intrinsic.Text("emitWarning")), *message)
	*message = layout.Undefined
}
