package fs

import (
	"quince/runtime/core"
	"quince/runtime/node"
	"quince/runtime/sys"
	"quince/runtime/text"
)

// An entry is a name in a directory, by its place in a list of bytes.
type entry struct{ start, end, mode int32 }

// ListDirectory returns a directory's names in the order of their bytes. With types, each is followed by
// the type bits of its mode, or by 0 if the file system does not say.
//
//quince:primitive
func ListDirectory(path Value, raw, types bool) Value {
	var names []byte
	var entries []entry
	result := sys.EachEntry(node.Terminated(path), func(name []byte, mode int) {
		entries = append(entries, entry{int32(len(names)), int32(len(names) + len(name)), int32(mode)})
		names = append(names, name...)
	})
	if result < 0 {
		return core.Integer(result)
	}
	sortEntries(entries, make([]entry, len(entries)/2), names)
	list := core.NewEmptyArray(len(entries))
	for _, e := range entries {
		if core.Push(list, nameOf(names[e.start:e.end], raw)); types {
			core.Push(list, core.Integer(int(e.mode)))
		}
	}
	return list
}

func (e entry) precedes(other entry, names []byte) bool {
	i, j := e.start, other.start
	for ; i < e.end && j < other.end; i, j = i+1, j+1 {
		if names[i] != names[j] {
			return names[i] < names[j]
		}
	}
	return j < other.end
}

// sortEntries is a merge sort, with spare room for half of the entries.
func sortEntries(entries, spare []entry, names []byte) {
	half := len(entries) / 2
	if half == 0 {
		return
	}
	sortEntries(entries[:half], spare, names)
	sortEntries(entries[half:], spare, names)
	copy(spare, entries[:half])
	for left, right, to := 0, half, 0; left < half; to++ {
		if right < len(entries) && entries[right].precedes(spare[left], names) {
			entries[to] = entries[right]
			right++
		} else {
			entries[to] = spare[left]
			left++
		}
	}
}

var unresolved []byte

// RealPath follows every link in an absolute path, as realpath(3) does.
//
//quince:primitive
func RealPath(path Value, raw bool) Value {
	const maxLinks = 40
	rest, real := node.Bytes(path), make([]byte, 0, 256)
	for links := 0; len(rest) > 0; {
		end := 0
		for end < len(rest) && rest[end] != '/' {
			end++
		}
		name, parent := rest[:end], len(real)
		real = append(append(real, '/'), name...)
		n := sys.Invalid
		if end > 0 || len(rest) == 1 {
			n = sys.ReadLink(append(real, 0), pathRoom[:])
		}
		switch dots := len(name) > 0 && len(name) <= 2 && name[0] == '.' && name[len(name)-1] == '.'; {
		case n >= 0 && links == maxLinks:
			n = sys.TooManyLinks
			fallthrough
		case n < 0 && n != sys.Invalid:
			unresolved = real
			return core.Integer(n)
		case n >= 0:
			links++
			rest, real = append(append([]byte(nil), pathRoom[:n]...), rest[end:]...), real[:parent]
			if pathRoom[0] == '/' {
				real = real[:0]
			}
			continue
		case dots && len(name) == 2:
			for parent > 0 && real[parent-1] != '/' {
				parent--
			}
			real = real[:max(parent-1, 0)]
		case dots || len(name) == 0:
			real = real[:parent]
		}
		rest = rest[max(end, 1):]
	}
	if len(real) == 0 {
		real = append(real, '/')
	}
	return nameOf(real, raw)
}

// UnresolvedPath returns how far the last RealPath that failed had come.
//
//quince:primitive
func UnresolvedPath() Value { return text.FromUTF8(unresolved) }
