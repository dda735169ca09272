// Package fs has the primitives of node:fs. A path is a string or bytes, a file is a path or a
// descriptor, and a negative result is an error's number. It imports core, text, sys, bigint,
// typedarray and node.
package fs

import (
	"quince/runtime/bigint"
	"quince/runtime/core"
	"quince/runtime/intrinsic"
	"quince/runtime/layout"
	"quince/runtime/node"
	"quince/runtime/sys"
	"quince/runtime/text"
	"quince/runtime/typedarray"
)

// Value is a JavaScript value.
type Value = layout.Value

func target(file Value, follows bool) sys.Target {
	if file.IsNumber() {
		return sys.Target{FD: int(core.ToInt32(file))}
	}
	return sys.Target{Path: node.Terminated(file), Follows: follows}
}

// OpenFlags converts letters such as "r+" to flags, or to -1.
//
//quince:primitive
func OpenFlags(letters Value) int {
	if text.Position(letters, "r rs sr r+ rs+ sr+ w wx xw w+ wx+ xw+ a ax xa as sa a+ ax+ xa+ as+ sa+") < 0 {
		return -1
	}
	flags := sys.OpenRead
	for i := range text.Length(letters) {
		switch text.At(letters, i) {
		case 'w':
			flags |= sys.OpenWrite | sys.OpenCreate | sys.OpenTruncate
		case 'a':
			flags |= sys.OpenWrite | sys.OpenCreate | sys.OpenAppend
		case 'x':
			flags |= sys.OpenExclusive
		case 's':
			flags |= sys.OpenSync
		case '+':
			flags = flags&^sys.OpenWrite | sys.OpenBoth
		}
	}
	return flags
}

//quince:primitive
func OpenFile(path Value, flags, mode int) int { return sys.Open(node.Terminated(path), flags, mode) }

//quince:primitive
func CloseFile(fd int) int { return sys.Close(fd) }

// ReadBytes reads once, at a position unless that is negative, and waits if it must.
//
//quince:primitive
func ReadBytes(fd int, view Value, offset, length, position int) int {
	if position < 0 {
		return sys.Read(fd, node.Range(view, offset, length))
	}
	return sys.TransferOnce(fd, node.Range(view, offset, length), position, false)
}

// WriteBytes writes all of a range of a view, or of a string's UTF-8.
//
//quince:primitive
func WriteBytes(fd int, data Value, offset, length, position int) int {
	bytes := node.Range(data, offset, length)
	if position < 0 {
		return sys.Write(fd, bytes)
	}
	for done := 0; done < len(bytes); {
		n := sys.TransferOnce(fd, bytes[done:], position+done, true)
		if n < 0 {
			return n
		}
		done += n
	}
	return len(bytes)
}

// TransferReady reads or writes what can be without waiting, if the descriptor is set not to block.
//
//quince:primitive
func TransferReady(fd int, view Value, offset int, writes bool) int {
	return sys.TransferOnce(fd, node.Bytes(view)[offset:], -1, writes)
}

// maxDirect is the size of the largest file that is read straight into a string.
const maxDirect = 1 << 28

// ReadText decodes the rest of a file from UTF-8.
//
//quince:primitive
func ReadText(fd int) Value {
	var status sys.FileStatus
	sys.Status(sys.Target{FD: fd}, &status)
	var direct text.View
	var bytes []byte
	sized, used := status.IsRegular() && status.Size > 0 && status.Size <= maxDirect, 0
	if sized {
		direct = text.New(int(status.Size), false)
		bytes = direct.Latin1()
	}
	for !sized || used < len(bytes) {
		if used == len(bytes) {
			text.CheckLength(used / 3)
			bytes = append(bytes, make([]byte, max(used, 8<<10))...)
		}
		n := sys.Read(fd, bytes[used:])
		if n < 0 {
			return core.Integer(n)
		} else if n == 0 {
			break
		}
		used += n
	}
	if sized && text.ASCIIPrefix(bytes[:used]) == used {
		return direct.Finish(used)
	}
	return text.FromUTF8(bytes[:used])
}

var status sys.FileStatus

// StatFile looks a file up for StatField, and returns its mode.
//
//quince:primitive
func StatFile(file Value, follows bool) int {
	if result := sys.Status(target(file, follows), &status); result < 0 {
		return result
	}
	return int(status.Mode)
}

func statusWord(i int32) int64 { return intrinsic.Memory[int64](intrinsic.Address(&status), 18)[i] }

// StatField returns word i of the last sys.FileStatus.
//
//quince:primitive
func StatField(i int32) float64 {
	if i < 10 {
		return float64(uint64(statusWord(i)))
	}
	return float64(statusWord(i))
}

//quince:primitive
func BigStatField(i int32) Value {
	bigint.Keep()
	return bigint.From64(uint64(statusWord(i)), i >= 10)
}

// StatVolume returns the numbers of sys.VolumeStatus in an array.
//
//quince:primitive
func StatVolume(path Value) Value {
	var numbers [8]uint64
	if result := sys.VolumeStatus(node.Terminated(path), &numbers); result < 0 {
		return core.Integer(result)
	}
	list := core.NewEmptyArray(len(numbers))
	for i := range len(numbers) {
		core.Push(list, core.Number(float64(numbers[i])))
	}
	return list
}

//quince:primitive
func AccessFile(path Value, mode int) int { return sys.Access(node.Terminated(path), mode) }

//quince:primitive
func ChangeMode(file Value, mode int) int { return sys.ChangeMode(target(file, true), mode) }

//quince:primitive
func ChangeOwner(file Value, follows bool, user, group int) int {
	return sys.ChangeOwner(target(file, follows), user, group)
}

func timeOf(seconds float64) sys.Time {
	whole := intrinsic.Floor(seconds)
	return sys.Time{Seconds: int64(whole), Nanoseconds: min(int64((seconds-whole)*1e9), 1e9-1) / 1e3 * 1e3}
}

// ChangeTimes takes seconds, and keeps whole microseconds as libuv does.
//
//quince:primitive
func ChangeTimes(file Value, follows bool, accessed, modified float64) int {
	return sys.SetTimes(target(file, follows), timeOf(accessed), timeOf(modified))
}

//quince:primitive
func TruncateFile(fd, size int) int { return sys.Truncate(fd, size) }

//quince:primitive
func SyncFile(fd int, onlyData bool) int { return sys.Sync(fd, onlyData) }

//quince:primitive
func MakeDirectory(path Value, mode int) int { return sys.MakeDirectory(node.Terminated(path), mode) }

//quince:primitive
func RemoveFile(path Value, directory bool) int { return sys.Remove(node.Terminated(path), directory) }

//quince:primitive
func RenameFile(from, to Value) int { return sys.Rename(node.Terminated(from), node.Terminated(to)) }

//quince:primitive
func LinkFile(from, to Value, symbolic bool) int {
	if symbolic {
		return sys.Symlink(node.Terminated(from), node.Terminated(to))
	}
	return sys.Link(node.Terminated(from), node.Terminated(to))
}

// nameOf gives a name as text, or as its bytes if raw.
func nameOf(bytes []byte, raw bool) Value {
	if raw {
		return typedarray.CopyBytes(bytes)
	}
	return text.FromUTF8(bytes)
}

var pathRoom [sys.MaxPath]byte

//quince:primitive
func ReadLink(path Value, raw bool) Value {
	n := sys.ReadLink(node.Terminated(path), pathRoom[:])
	if n < 0 {
		return core.Integer(n)
	}
	return nameOf(pathRoom[:n], raw)
}

// RandomName returns letters and digits for a temporary file.
//
//quince:primitive
func RandomName() Value {
	const alphabet = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"
	var name [6]byte
	sys.Random(name[:])
	for i := range len(name) {
		name[i] = alphabet[int(name[i])%len(alphabet)]
	}
	return text.FromLatin1(name[:])
}

//quince:primitive
func NewNotifier() int { return sys.NewNotifier() }

//quince:primitive
func Notify(notifier int, path Value) int { return sys.Notify(notifier, node.Terminated(path)) }

// ReadChanges lists what a notifier has seen: for each change an id, a name and whether it came or went.
//
//quince:primitive
func ReadChanges(notifier int) Value {
	list := core.NewEmptyArray(0)
	sys.EachChange(notifier, func(id int, name []byte, renamed bool) {
		core.Push(list, core.Integer(id))
		core.Push(list, text.FromUTF8(name))
		core.Push(list, layout.Bool(renamed))
	})
	return list
}

//quince:primitive
func EndWriting(fd int) int { return sys.EndWriting(fd) }
