package debuginfo

// The debugging information entries: one unit, which holds a subprogram for each function,
// which holds the calls that were inlined in it. An inlined call refers to an entry that only has its name.

import (
	"debug/dwarf"
	"slices"

	"quince/obj"
)

const (
	unitEntry = 1 + iota
	nameEntry
	functionEntry
	functionParent
	inlinedEntry
	inlinedParent
)

const (
	formAddress, formData2, formData4, formString, formData1 = 0x01, 0x05, 0x06, 0x08, 0x0B
	formUnsigned, formReference, formOffset                  = 0x0F, 0x13, 0x17
)

var (
	functionFields = []dwarf.Attr{dwarf.AttrName, formString, dwarf.AttrLowpc, formAddress, dwarf.AttrHighpc, formData4}
	inlinedFields  = []dwarf.Attr{dwarf.AttrAbstractOrigin, formReference, dwarf.AttrRanges, formOffset,
		dwarf.AttrCallFile, formUnsigned, dwarf.AttrCallLine, formUnsigned, dwarf.AttrCallColumn, formUnsigned}
)

var abbreviationTable = slices.Concat(
	abbreviation(unitEntry, dwarf.TagCompileUnit, true, dwarf.AttrProducer, formString, dwarf.AttrLanguage, formData2, dwarf.AttrName, formString,
		dwarf.AttrCompDir, formString, dwarf.AttrStmtList, formOffset, dwarf.AttrLowpc, formAddress, dwarf.AttrHighpc, formData4),
	abbreviation(nameEntry, dwarf.TagSubprogram, false, dwarf.AttrName, formString, dwarf.AttrInline, formData1),
	abbreviation(functionEntry, dwarf.TagSubprogram, false, functionFields...),
	abbreviation(functionParent, dwarf.TagSubprogram, true, functionFields...),
	abbreviation(inlinedEntry, dwarf.TagInlinedSubroutine, false, inlinedFields...),
	abbreviation(inlinedParent, dwarf.TagInlinedSubroutine, true, inlinedFields...),
	[]byte{0},
)

// abbreviation takes attributes and their forms in turn. All of them are below 128.
func abbreviation(code byte, tag dwarf.Tag, hasChildren bool, fields ...dwarf.Attr) []byte {
	out := []byte{code, byte(tag), 0}
	if hasChildren {
		out[2] = 1
	}
	for _, field := range fields {
		out = append(out, byte(field))
	}
	return append(out, 0, 0)
}

func (w *writer) writeEntries(s *Section) {
	s.measured(func() {
		// DWARF has no code for JavaScript. With C's, debuggers show names as they are.
		const addressSize, languageC99, wasInlined = 8, 0x0C, 1
		s.put16(version)
		s.link(abbreviations, 0)
		s.put(addressSize, unitEntry)
		s.text("quince")
		s.put16(languageC99)
		s.text("program")
		s.text("/")
		s.link(lines, 0)
		s.address(w.Address)
		s.put32(uint32(w.Size))

		names := map[string]uint32{}
		for _, f := range w.Functions {
			if f.Source == nil {
				f.Source = &obj.Source{Scopes: []obj.Scope{{Function: f.Name}}}
			}
			scopes := scopesOf(f)
			for i, scope := range f.Source.Scopes {
				if i > 0 && len(scopes[i].spans) > 0 && names[scope.Function] == 0 {
					names[scope.Function] = s.offset()
					s.put(nameEntry)
					s.text(scope.Function)
					s.put(wasInlined)
				}
			}
			s.put(scopes[0].code(functionEntry))
			s.text(f.Source.Scopes[0].Function)
			s.address(f.Address)
			s.put32(uint32(f.Size))
			w.writeInlined(s, f, scopes, 0, names)
		}
		s.put(0)
	})
}

// A scope is the code of an obj.Scope, with that of the calls in it.
type scope struct {
	spans    [][2]int32
	children []int32
}

// code returns an entry's abbreviation, or the next one if it has children.
func (s *scope) code(childless byte) byte { return childless + byte(min(1, len(s.children))) }

func scopesOf(f Function) []scope {
	source := f.Source
	scopes := make([]scope, len(source.Scopes))
	for k, line := range source.Lines {
		end := int32(f.Size)
		if k+1 < len(source.Lines) {
			end = source.Lines[k+1].Offset
		}
		for i := line.Scope; i != 0; i = source.Scopes[i].Caller {
			s, caller := &scopes[i], &scopes[source.Scopes[i].Caller]
			if len(s.spans) == 0 {
				caller.children = append(caller.children, i)
			}
			if last := len(s.spans) - 1; last >= 0 && s.spans[last][1] == line.Offset {
				s.spans[last][1] = end
			} else {
				s.spans = append(s.spans, [2]int32{line.Offset, end})
			}
		}
	}
	return scopes
}

// writeInlined writes the children of a scope, and ends their list.
func (w *writer) writeInlined(s *Section, f Function, scopes []scope, caller int32, names map[string]uint32) {
	list := &w.sections[ranges]
	for _, i := range scopes[caller].children {
		call := &f.Source.Scopes[i]
		s.put(scopes[i].code(inlinedEntry))
		s.put32(names[call.Function])
		s.link(ranges, list.offset())
		s.unsigned(w.files[f.Source.Scopes[caller].File])
		s.unsigned(uint64(call.CallLine))
		s.unsigned(uint64(call.CallColumn))
		for _, span := range scopes[i].spans { // counted from the unit's start
			list.put64(f.Address - w.Address + uint64(span[0]))
			list.put64(f.Address - w.Address + uint64(span[1]))
		}
		list.put64(0)
		list.put64(0)
		w.writeInlined(s, f, scopes, i, names)
	}
	if len(scopes[caller].children) > 0 {
		s.put(0)
	}
}
