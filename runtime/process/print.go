package process

import (
	"quince/runtime/core"
	"quince/runtime/intrinsic"
	"quince/runtime/layout"
	"quince/runtime/sys"
	"quince/runtime/text"
)

// standard has, by descriptor, what is known of the streams that a program has asked for.
var standard [sys.Stderr + 1]struct {
	stream  Value
	write   Value // its original one
	generic Value // Writable's write, once the stream has a state
	corked  bool  // at any time
}

// divert is set once a program can have patched a stream's write.
var divert func(fd int, s Value) bool

// Divert gives a string to a stream's write and returns true, if the console must not go round that.
func Divert(fd int, s Value) bool { return divert != nil && divert(fd, s) }

// Write adds a string, in UTF-8, to a message to standard output or error.
func Write(fd int, s Value) {
	text.Settle(s)
	for done := 0; done < text.Length(s); {
		read, written := text.EncodeFrom(s, done, sys.Room(fd))
		sys.Advance(written)
		done += read
	}
}

func divertIfPatched(fd int, s Value) bool {
	stream := standard[fd].stream
	if stream == 0 {
		return false
	}
	write := core.Get(stream, layout.Key(intrinsic.Text("write")))
	if write == standard[fd].write && !standard[fd].corked {
		return false
	}
	core.Call1(write, stream, s)
	return true
}
