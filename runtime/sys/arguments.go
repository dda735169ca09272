package sys

import (
	"quince/runtime/ascii"
	"quince/runtime/intrinsic"
)

// InitialStack is where the count of arguments is. The entry stub sets it.
var InitialStack uintptr

func word(list uintptr, i int) uintptr { return *intrinsic.Pointer[uintptr](list + 8*uintptr(i)) }

// ArgumentCount counts the words of the command line, the program's name included.
func ArgumentCount() int { return int(int32(word(InitialStack, 0))) }

// Argument returns word i of the command line.
func Argument(i int) []byte { return Terminated(word(argumentList(), i)) }

// Environment returns entry i of the environment, as NAME=value, unless i is the count of entries.
func Environment(i int) (entry []byte, present bool) {
	at := word(environmentList(), i)
	if at == 0 {
		return nil, false
	}
	return Terminated(at), true
}

// Variable returns the value of the first entry of the environment that starts with a name and its equals sign.
func Variable(nameAndSign string) (value []byte, found bool) {
	for i := 0; ; i++ {
		entry, present := Environment(i)
		if !present {
			return nil, false
		}
		if ascii.HasPrefix(entry, nameAndSign) {
			return entry[len(nameAndSign):], true
		}
	}
}

// Terminated views the bytes from an address up to the next zero.
func Terminated(at uintptr) []byte {
	n := 0
	for *intrinsic.Pointer[byte](at + uintptr(n)) != 0 {
		n++
	}
	return intrinsic.Memory[byte](at, n)
}
