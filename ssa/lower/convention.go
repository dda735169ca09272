package lower

import (
	"slices"

	"quince/ssa"
)

// spillArea is the runtime's memory for arguments and results that find no register. A program has
// one thread, and the receiver reads them before anything else, so it needs no place on the stack.
const spillArea = "core.SpilledArguments"

// inRegisters splits a list of representations: each item gets its index among those that travel in
// registers, or -1 minus its word in the spill area.
func inRegisters(reps []ssa.Rep) (places []int, kept []ssa.Rep) {
	integers, floats, spilled := 0, 0, 0
	for _, rep := range reps {
		count, most := &integers, ssa.MaxRegisterArgs
		if rep.IsFloat() {
			count, most = &floats, ssa.MaxFloatArgs
		}
		if *count++; *count > most {
			spilled++
			places = append(places, -spilled)
		} else {
			places = append(places, len(kept))
			kept = append(kept, rep)
		}
	}
	return places, kept
}

func overflows(reps []ssa.Rep) bool {
	if len(reps) <= min(ssa.MaxRegisterArgs, ssa.MaxFloatArgs) {
		return false
	}
	_, kept := inRegisters(reps)
	return len(kept) < len(reps)
}

func spillOffset(place int) int64 { return int64(-8 * (place + 1)) }

// send stores the values that find no register, and returns the others.
func send(b *ssa.Builder, values []*ssa.Value, reps []ssa.Rep) (kept []*ssa.Value) {
	places, _ := inRegisters(reps)
	for i, v := range values {
		if places[i] >= 0 {
			kept = append(kept, v)
		} else {
			b.Store(v, ssa.Word(v.Rep, ssa.HeapRuntime), spillOffset(places[i]), b.Addr(ssa.I64, spillArea))
		}
	}
	return kept
}

// receive renumbers a run of parameters or results, and loads those that came through memory after it.
func receive(block *ssa.Block, at int, op ssa.Op, reps []ssa.Rep) {
	places, _ := inRegisters(reps)
	end := at
	for end < len(block.Values) && block.Values[end].Op == op {
		end++
	}
	run := block.Values[at:end]
	block.Prepend(end, ssa.Pos{}, func(b *ssa.Builder) {
		for _, v := range run {
			if place := places[v.AuxInt]; place >= 0 {
				v.AuxInt = int64(place)
			} else {
				v.ReplaceWith(b.Load(v.Rep, ssa.Word(v.Rep, ssa.HeapRuntime), spillOffset(place), b.Addr(ssa.I64, spillArea)))
			}
		}
	})
}

// SpillArguments passes through memory the arguments and results that find no register.
func SpillArguments(f *ssa.Func) {
	if overflows(f.Params) {
		receive(f.Entry(), 0, ssa.OpParam, f.Params)
		_, f.Params = inRegisters(f.Params)
	}
	for _, block := range f.Blocks {
		for i := 0; i < len(block.Values); i++ {
			call := block.Values[i]
			if call.Op != ssa.OpCall && call.Op != ssa.OpCallIndirect || !overflows(call.Callee().Params) && !overflows(call.Callee().Results) {
				continue
			}
			callee := *call.Callee()
			code := len(call.Args) - len(callee.Params)
			block.Prepend(i, call.Pos, func(b *ssa.Builder) {
				call.Args = append(call.Args[:code], send(b, call.Args[code:], callee.Params)...)
			})
			if i = slices.Index(block.Values, call); block.Kind == ssa.Try && i == len(block.Values)-1 {
				receive(block.Succs[0], 0, ssa.OpResult, callee.Results)
			} else {
				receive(block, i+1, ssa.OpResult, callee.Results)
			}
			_, callee.Params = inRegisters(callee.Params)
			_, callee.Results = inRegisters(callee.Results)
			call.Aux = &callee
		}
		if block.Kind == ssa.Return && overflows(f.Results) {
			block.Prepend(len(block.Values), ssa.Pos{}, func(b *ssa.Builder) { block.Controls = send(b, block.Controls, f.Results) })
		}
	}
	_, f.Results = inRegisters(f.Results)
	f.ResolveCopies()
}
