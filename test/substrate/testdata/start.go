// Package start stands in for the runtime's, and runs the scenario that the first argument names.
package start

import (
	"quince/gc"
	"quince/runtime/chacha"
	"quince/runtime/frames"
	"quince/runtime/intrinsic"
	"quince/runtime/sys"
)

func Start() {
	sys.CheckCPU()
	sys.IgnoreBrokenPipes()
	intrinsic.SwitchStack(sys.NewStack(), intrinsic.Code(run))
}

var scenarios = [...]struct {
	name string
	run  func(n int)
}{
	{"graph", graph}, {"weak", weak}, {"chain", chain}, {"shapes", shapes}, {"queue", queue}, {"deep", deep},
	{"churn", churn}, {"buffers", buffers}, {"trees", trees}, {"hoard", hoard}, {"unbarred", unbarred},
	{"unwind", unwind}, {"interleave", interleave}, {"spin", spin}, {"crash", crash}, {"ebb", ebb}, {"matrix", matrix},
	{"stream", stream},
}

func run() {
	n := 0
	for _, digit := range sys.Argument(2) {
		n = 10*n + int(digit-'0')
	}
	for i := range scenarios {
		if name := scenarios[i].name; string(sys.Argument(1)) == name {
			scenarios[i].run(n)
			sys.PrintText(sys.Stdout, "done\n")
		}
	}
	var input [1]byte
	sys.Read(0, input[:]) // lets a test look at the process before it ends
	gc.PrintStats()
	sys.Exit(0)
}

func check(holds bool, what string) {
	if !holds {
		sys.Fatal(what)
	}
}

var seed uint64 = 0x9E3779B97F4A7C15

func random(n int) int {
	seed ^= seed << 13
	seed ^= seed >> 7
	seed ^= seed << 17
	return int(seed >> 1 % uint64(n))
}

// unwind throws through n frames, past collections, to a landing that holds a cell.
func unwind(n int) {
	held := newNode(7)
	check(intrinsic.Try(func() { descend(n) }), "the exception did not land")
	check(!intrinsic.Try(func() { newNode(0) }), "an exception came from nowhere")
	check(held.id == 7, "the landing's cell was lost")
}

func descend(n int) int {
	if n == 0 {
		gc.Collect(true)
		frames.Unwind()
	}
	return descend(n-1) + newNode(n).id
}

// interleave prints the numbers below n, every seventh to standard error.
func interleave(n int) {
	for i := range n {
		fd := sys.Stdout
		if i%7 == 0 {
			fd = sys.Stderr
		}
		sys.PrintNumber(fd, uint64(i))
		sys.PrintText(fd, "\n")
	}
}

// spin prints and then computes for ever.
func spin(n int) {
	interleave(n)
	for random(2) < 2 {
		sys.ProcessID()
		for range 100000 {
			random(2)
		}
	}
}

func crash(n int) {
	interleave(n)
	*intrinsic.Pointer[int](8) = n
}

// stream writes eight blocks for the key whose words are n, n+1 and so on.
func stream(n int) {
	var key [8]uint32
	var out [2 * chacha.Stride]byte
	for i := range key {
		key[i] = uint32(n + i)
	}
	chacha.Fill(out[:], &key)
	sys.Write(sys.Stdout, out[:])
}
