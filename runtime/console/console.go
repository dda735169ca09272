// Package console is the global console. It imports core, text and sys.
package console

import (
	"quince/runtime/core"
	"quince/runtime/intrinsic"
	"quince/runtime/layout"
	"quince/runtime/sys"
	"quince/runtime/text"
)

//quince:object console
//quince:constant console.@toStringTag "console"

// Write adds a string, in UTF-8, to a message to standard output or error.
func Write(fd int, s layout.Value) {
	text.Settle(s)
	for done := 0; done < text.Length(s); {
		read, written := text.EncodeFrom(s, done, sys.Room(fd))
		sys.Advance(written)
		done += read
	}
}

func endLine(fd int) {
	sys.Room(fd)[0] = '\n'
	sys.Advance(1)
	sys.EndMessage()
}

// WriteLine prints a string and a newline to standard output.
func WriteLine(line layout.Value) {
	Write(sys.Stdout, line)
	endLine(sys.Stdout)
}

// Primitive returns the text that console.log shows for a primitive.
func Primitive(v layout.Value) layout.Value {
	switch {
	case v == core.Double(intrinsic.Float64From(1<<63)):
		return intrinsic.Text("-0")
	case v.IsSymbol():
		return core.SymbolText(v)
	case v.IsBigInt():
		return text.Concat(core.ToString(v), intrinsic.Text("n"))
	}
	return core.ToString(v)
}

// Log prints its arguments on one line of the descriptor that variant names.
//
//quince:method console.log 0 variant=1 attrs=wec
//quince:method console.info 0 variant=1 attrs=wec
//quince:method console.debug 0 variant=1 attrs=wec
//quince:method console.warn 0 variant=2 attrs=wec
//quince:method console.error 0 variant=2 attrs=wec
func Log(variant int32, args []layout.Value) {
	line := layout.EmptyString
	for i, v := range args {
		if i > 0 {
			line = text.Concat(line, intrinsic.Text(" "))
		}
		line = text.Concat(line, Primitive(v))
	}
	Write(int(variant), line)
	endLine(int(variant))
}
