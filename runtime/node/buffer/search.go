package buffer

import (
	"quince/runtime/core"
	"quince/runtime/text"
)

func searchable(array Value) text.View {
	t := core.TypedOf(array)
	return text.ViewOfBytes(t.Contents, int(t.Start), len(bytesOf(array)))
}

// FindBytes returns the first or last place from start on, or up to it, where the bytes of a Uint8Array
// before end hold a needle. That is another, or the value of one byte. Only multiples of step are places.
//
//quince:primitive
func FindBytes(array, needle Value, start, end, step int, forwards bool) int {
	whole := searchable(array).Sub(0, end)
	if needle.IsNumber() {
		if forwards {
			return whole.IndexUnit(uint16(needle.Int()), start)
		}
		needle = Copy([]byte{byte(needle.Int())})
	}
	part := searchable(needle)
	for at := start &^ (step - 1); ; {
		if forwards {
			at = whole.Index(part, at)
		} else {
			at = whole.LastIndex(part, at)
		}
		switch {
		case at < 0:
			return -1
		case at&(step-1) == 0:
			return at
		case forwards:
			at++
		default:
			at--
		}
	}
}
