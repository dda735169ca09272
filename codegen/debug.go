package codegen

// What a debugger is told: how the frame changes, for every function, and where the code comes from,
// for one that has ssa.OpStatement. Code belongs to the last statement or call before it.

import (
	"cmp"
	"net/url"
	"slices"
	"strings"

	"quince/mach"
	"quince/obj"
	"quince/ssa"
)

type frameChange struct {
	at place
	obj.Frame
}

type lineChange struct {
	at   place
	pos  ssa.Pos
	stop bool
}

// mark is here, but lets the next instruction merge with the last, so that it does not change the code.
func (e *Emitter) mark() place { return place{int32(len(e.Code)), int32(len(e.gaps))} }

// SetFrame says what the frame is like from the end of the code so far. The offset is ignored.
func (e *Emitter) SetFrame(f obj.Frame) {
	if f != e.frameNow {
		e.frameNow, e.frames = f, append(e.frames, frameChange{e.mark(), f})
	}
}

// BuiltFrame describes the function's whole frame.
func (e *Emitter) BuiltFrame() obj.Frame {
	top := recordSize + e.Frame.Size + min(0, e.Frame.FromFP)
	return obj.Frame{Top: top, Record: top, FromFP: true}
}

func (e *Emitter) finalFrames() []obj.Frame {
	frames := make([]obj.Frame, len(e.frames))
	for i, change := range e.frames {
		frames[i] = change.Frame
		frames[i].Offset = e.final(change.at)
	}
	return frames
}

// position returns the place in the source of a statement or call, or else the zero Pos.
func (e *Emitter) position(in *mach.Instr) ssa.Pos {
	if in.Op == mach.OpStatement || in.Flags&mach.IsCall != 0 {
		return e.lowering.values[in.Origin].value.Pos
	}
	return ssa.Pos{}
}

// findBlockLines gives each block the position that a predecessor leaves it, if the function has statements.
func (e *Emitter) findBlockLines() {
	f := e.f
	if e.lines = e.lines[:0]; !e.lowering.hasStatements {
		return
	}
	for _, b := range f.Order {
		pos := e.blocks[b].pos
		for i := f.Blocks[b].Start; i < f.Blocks[b].End; i++ {
			pos = cmp.Or(e.position(&f.Instrs[i]), pos)
		}
		for _, s := range f.Blocks[b].Succs {
			e.blocks[s].pos = cmp.Or(e.blocks[s].pos, pos)
		}
	}
}

// startBlock tells a debugger what holds at the start of a block.
func (e *Emitter) startBlock(plan *blockPlan) {
	if plan.framed && !plan.entersFrame {
		e.SetFrame(e.BuiltFrame())
	} else {
		e.SetFrame(obj.Frame{})
	}
	if plan.pos.Line != 0 {
		e.lines = append(e.lines, lineChange{e.mark(), plan.pos, false})
	}
}

// startInstr notes the line of an instruction. A call on a later line of its statement is a stop too.
func (e *Emitter) startInstr(in *mach.Instr, cold bool) {
	if pos := e.position(in); pos.Line != 0 {
		newLine := len(e.lines) > 0 && e.lines[len(e.lines)-1].pos.Line < pos.Line
		e.lines = append(e.lines, lineChange{e.mark(), pos, in.Op == mach.OpStatement || newLine && !cold})
	}
}

func (e *Emitter) finalSource() *obj.Source {
	if len(e.lines) == 0 {
		return nil
	}
	f := e.lowering.source
	source := &obj.Source{Scopes: []obj.Scope{scopeOf(f.Origin)}}
	// Inlined code of the runtime has no file to show, so it counts as its call.
	visible := func(pos ssa.Pos) ssa.Pos {
		for pos.Inlined != 0 && filePath(f.Inlined[pos.Inlined-1].File) == "" {
			pos = f.Inlined[pos.Inlined-1].Call
		}
		return pos
	}
	for _, inlined := range f.Inlined {
		scope, call := scopeOf(inlined.Origin), visible(inlined.Call)
		scope.Caller, scope.CallLine, scope.CallColumn = call.Inlined, call.Line, call.Column
		source.Scopes = append(source.Scopes, scope)
	}
	if f.Origin.File == "" {
		source.Scopes[0].Function = f.Name
	}

	// The prologue is on the function's first line. It is no stop, as a resumed function may start elsewhere.
	source.Lines = []obj.Line{{}}
	if first := e.lines[0].pos; first.Inlined == 0 {
		source.Lines[0].Line, source.Lines[0].Column = first.Line, first.Column
	}
	for _, change := range e.lines {
		pos := visible(change.pos)
		line := obj.Line{Offset: e.final(change.at), Scope: pos.Inlined, Line: pos.Line, Column: pos.Column, Stop: change.stop}
		last := source.Lines[len(source.Lines)-1]
		if last.Offset == line.Offset {
			source.Lines = slices.Delete(source.Lines, len(source.Lines)-1, len(source.Lines))
		} else if !line.Stop && last.Scope == line.Scope && last.Line == line.Line {
			continue
		}
		source.Lines = append(source.Lines, line)
	}
	return source
}

func scopeOf(o ssa.Origin) obj.Scope {
	return obj.Scope{Function: cmp.Or(o.Function, "<anonymous>"), File: filePath(o.File)}
}

// filePath returns the path of a file that stack traces name by its path or URL, or "" if it is the runtime's.
func filePath(name string) string {
	if escaped, isURL := strings.CutPrefix(name, "file://"); isURL {
		escaped, _, _ = strings.Cut(strings.Replace(escaped, "#", "?", 1), "?")
		path, _ := url.PathUnescape(escaped) // the front end has escaped it
		return path
	}
	if strings.HasPrefix(name, "node:") {
		return ""
	}
	return name
}
