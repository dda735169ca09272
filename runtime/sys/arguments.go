package sys

import "quince/runtime/intrinsic"

// InitialStack is where the kernel left the count of arguments, their addresses, a zero, and the
// addresses of the environment's entries. The entry stub sets it.
var InitialStack uintptr

func initialWord(i int) uintptr { return *intrinsic.Pointer[uintptr](InitialStack + 8*uintptr(i)) }

// ArgumentCount counts the words of the command line, the program's name included.
func ArgumentCount() int { return int(initialWord(0)) }

// Argument returns word i of the command line.
func Argument(i int) []byte { return Terminated(initialWord(1 + i)) }

// Environment returns entry i of the environment, as NAME=value, unless i is the count of entries.
func Environment(i int) (entry []byte, present bool) {
	at := initialWord(ArgumentCount() + 2 + i)
	if at == 0 {
		return nil, false
	}
	return Terminated(at), true
}

// Terminated views the bytes from an address up to the next zero.
func Terminated(at uintptr) []byte {
	n := 0
	for *intrinsic.Pointer[byte](at + uintptr(n)) != 0 {
		n++
	}
	return intrinsic.Memory[byte](at, n)
}
