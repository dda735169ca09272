package process

// process.stdout and process.stderr inherit from Writable, but their write is here, so that printing
// links no streams. A Writable's state is made only if a program looks at it (see standard.ts); from
// then on, writes take the generic way.

import (
	"quince/runtime/core"
	"quince/runtime/intrinsic"
	"quince/runtime/jobs"
	"quince/runtime/layout"
	"quince/runtime/node"
	"quince/runtime/node/buffer"
	"quince/runtime/sys"
	"quince/runtime/text"
)

//quince:lazy process.stdout attrs=wec
func Stdout() Value { return newStandard(sys.Stdout) }

//quince:lazy process.stderr attrs=wec
func Stderr() Value { return newStandard(sys.Stderr) }

// InheritWritable puts Writable behind the outputs, in a program that has it. Naming one of the aliases in
// standard.ts is enough for that.
//
//quince:when builtin:%Writable%.prototype
func InheritWritable() {
	core.ShapeOf(intrinsic.Builtin("%StandardOutput%.prototype")).Prototype = intrinsic.Builtin("%Writable%.prototype")
}

var aliasesKey Value

// NewOutput gives a stream its descriptor.
//
//quince:primitive
func NewOutput(stream Value, fd int) Value {
	InheritWritable()
	node.Put(stream, "fd", core.Integer(fd))
	core.Put(stream, core.HiddenKey(&aliasesKey), intrinsic.Builtin("%StandardOutput%"), 0) // so that they are linked
	return stream
}

func newStandard(fd int) Value {
	prototype := intrinsic.Builtin("%StandardOutput%.prototype")
	if sys.IsTerminal(fd) {
		prototype = intrinsic.Builtin("%TerminalOutput%.prototype")
	}
	stream := NewOutput(core.Create(prototype), fd)
	node.Put(stream, "_isStdio", layout.True)
	standard[fd].stream, standard[fd].write = stream, intrinsic.Builtin("%StandardOutput%.prototype.write")
	divert = divertIfPatched
	return stream
}

// AdoptStandard notes that a stream has a Writable's state.
//
//quince:primitive
func AdoptStandard(stream, write Value, corked bool) {
	if fd := descriptorOf(stream); fd != 0 {
		standard[fd].generic, standard[fd].corked = write, corked
	}
}

// descriptorOf returns 0 for any stream but the two.
func descriptorOf(stream Value) int {
	for fd := sys.Stdout; fd <= sys.Stderr; fd++ {
		if standard[fd].stream == stream {
			return fd
		}
	}
	return 0
}

// PrintChunk writes a string or bytes, and returns the error of this write or of a recent one, or 0.
//
//quince:primitive
func PrintChunk(fd int, chunk Value) int {
	if !chunk.IsString() || fd != sys.Stdout && fd != sys.Stderr {
		return printBytes(fd, node.Bytes(chunk))
	}
	Write(fd, chunk)
	sys.EndMessage()
	return min(sys.OutputErrors[fd], 0)
}

func printBytes(fd int, bytes []byte) int {
	if fd != sys.Stdout && fd != sys.Stderr {
		return min(sys.Write(fd, bytes), 0)
	}
	sys.Print(fd, bytes)
	return min(sys.OutputErrors[fd], 0)
}

//quince:method %StandardOutput%.prototype.write 3 attrs=wec
func WriteStandard(this, chunk, encoding, callback Value) Value {
	fd := descriptorOf(this)
	if fd == 0 {
		fd = int(core.ToInt32(core.Get(this, node.Key("fd"))))
	} else if standard[fd].generic != 0 {
		return core.Call3(standard[fd].generic, this, chunk, encoding, callback)
	}
	switch {
	case chunk == layout.Null:
		core.Throw(node.CodedError(intrinsic.Builtin("TypeError.prototype"), text.FromASCII("ERR_STREAM_NULL_VALUES"),
			text.FromASCII("May not write null values to stream")))
	case !chunk.IsString() && !node.IsView(chunk):
		node.ThrowInvalidType(`The "chunk" argument must be of type string or an instance of Buffer, TypedArray, or DataView`, chunk)
	case core.IsCallable(encoding):
		callback = encoding
	case chunk.IsString() && core.Truthy(encoding):
		return wrote(this, callback, printBytes(fd, buffer.Encode(chunk, encoding)))
	}
	return wrote(this, callback, PrintChunk(fd, chunk))
}

func wrote(stream, callback Value, errno int) Value {
	if errno < 0 || core.IsCallable(callback) {
		finishLater(stream, callback, errno)
		return layout.Bool(errno == 0)
	}
	return layout.True
}

var finishInfo *layout.FunctionInfo

//quince:cold
func finishLater(stream, callback Value, errno int) {
	failure := layout.Null
	if errno < 0 {
		failure = node.BriefSystemError(int32(errno), text.FromASCII("write"))
	}
	if finishInfo == nil {
		finishInfo = core.NewFunctionInfo(layout.EmptyString, 0, 0)
	}
	jobs.NextTick(core.NewNative(intrinsic.Code(finishWrite), finishInfo, stream, callback, failure))
}

func finishWrite(job *layout.Function, _, _ Value, _ int32, _, _, _, _ Value) Value {
	stream, callback, failure := *core.Captured(job, 0), *core.Captured(job, 1), *core.Captured(job, 2)
	if core.IsCallable(callback) {
		core.Call1(callback, layout.Undefined, failure)
	}
	if failure == layout.Null {
		return layout.Undefined
	}
	// A program without emit has no listeners.
	emit := core.Get(stream, node.Key("emit"))
	if !core.IsCallable(emit) {
		core.Throw(failure)
	}
	return core.Call2(emit, stream, text.FromASCII("error"), failure)
}
