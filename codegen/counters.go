package codegen

import (
	"quince/obj"
	"quince/ssa"
)

// To count instructions, the finished code is cut into runs that are entered only at the start and left only at
// the end. Each run gets a counter, which is a gap that has no size at first. The runs are measured as they would
// be without any, padding and long branches included; only then do the counters take their room.

// A mark says that the code from a place on is for a position in the source.
type mark struct {
	place
	pos ssa.Pos
}

// startRun notes that control may come to, or may not come to, the end of the code so far.
func (e *Emitter) startRun() {
	if e.counts {
		e.gaps = append(e.gaps, gap{offset: e.here().offset, counter: noCounter})
	}
}

const noCounter = -1 // in a run that has no instruction

func (e *Emitter) markPosition(pos ssa.Pos) {
	if n := len(e.marks); pos.Line != 0 && (n == 0 || e.marks[n-1].pos != pos) {
		e.marks = append(e.marks, mark{place{int32(len(e.Code)), int32(len(e.gaps))}, pos})
	}
}

// addCounters measures the runs in the code that has no counters, gives those their room, and returns their symbol.
func (e *Emitter) addCounters(plain []byte) *obj.Symbol {
	source := e.lowering.source
	record := obj.Counts{Function: source.Name}
	var starts []int
	for i := range e.gaps {
		if e.gaps[i].counter != 0 {
			starts = append(starts, i)
		}
	}
	increment, _ := e.machine.Increment()
	marks, pos := e.marks, ssa.Pos{}
	for k, i := range starts {
		at, end := e.gaps[i].offset+e.gaps[i].total, e.final(e.poolStart)
		if k+1 < len(starts) {
			end = e.gaps[starts[k+1]].offset + e.gaps[starts[k+1]].total
		}
		var run obj.Run
		for at < end {
			changed := len(run) == 0
			for ; len(marks) > 0 && e.final(marks[0].place) <= at; marks = marks[1:] {
				pos, changed = marks[0].pos, changed || marks[0].pos.Line != pos.Line || marks[0].pos.Inlined != pos.Inlined
			}
			if changed {
				run = append(run, obj.Stretch{Locations: source.Locations(pos)})
			}
			run[len(run)-1].Instructions++
			at += e.machine.Length(plain[at:])
		}
		if run != nil {
			record.Runs = append(record.Runs, run)
			e.gaps[i].counter, e.gaps[i].size = int32(len(record.Runs)), int32(len(increment))
		}
	}
	return &obj.Symbol{Name: obj.CountsPrefix + source.Name, Section: obj.Data, Align: 8, Bytes: record.Encode()}
}

// appendCounter adds the code of a counter to a symbol.
func (e *Emitter) appendCounter(symbol *obj.Symbol, counter int32) {
	code, relocs := e.machine.Increment()
	for _, r := range relocs {
		r.Offset, r.Target, r.Addend = r.Offset+int32(len(symbol.Bytes)), obj.CountsPrefix+symbol.Name, r.Addend+obj.CounterOffset(counter-1)
		symbol.Relocs = append(symbol.Relocs, r)
	}
	symbol.Bytes = append(symbol.Bytes, code...)
}
