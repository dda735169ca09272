package debuginfo

// The line number program: section 6.2 of DWARF 4. Each function is a sequence of its own.

const (
	lineExtended, lineAdvancePC, lineAdvanceLine    = 0, 2, 3
	lineSetFile, lineSetColumn, lineNegateStatement = 4, 5, 6
	lineEndSequence, lineSetAddress                 = 1, 2 // extended

	// A special opcode moves the line by lineBase up to lineBase+lineRange, and the address too.
	lineBase, lineRange, firstSpecial = -2, 6, 13
)

func (w *writer) writeLines(s *Section) {
	s.measured(func() {
		s.put16(version)
		s.measured(func() {
			const instructionUnit, operationsPerInstruction, startsAsStatement = 1, 1, 1
			s.put(instructionUnit, operationsPerInstruction, startsAsStatement, 256+lineBase, lineRange, firstSpecial)
			s.put(0, 1, 1, 1, 1, 0, 0, 0, 1, 0, 0, 1) // the operands of each standard opcode
			s.put(0)                                  // no folders: the paths are whole
			for _, path := range w.paths {
				s.text(path)
				s.put(0, 0, 0) // folder, time and size
			}
			s.put(0)
		})
		for _, f := range w.Functions {
			if f.Source != nil {
				w.writeSequence(s, f)
			}
		}
	})
}

func (w *writer) writeSequence(s *Section, f Function) {
	s.put(lineExtended, 9, lineSetAddress)
	s.address(f.Address)
	var offset, column int32
	file, line, stop := uint64(1), int32(1), true
	for _, l := range f.Source.Lines {
		if number := w.files[f.Source.Scopes[l.Scope].File]; number == 0 {
			l.Line, l.Column, l.Stop = 0, 0, true // a debugger overlooks a row that is no statement
		} else if number != file {
			s.put(lineSetFile)
			s.unsigned(number)
			file = number
		}
		if l.Column != column {
			s.put(lineSetColumn)
			s.unsigned(uint64(l.Column))
		}
		if l.Stop != stop {
			s.put(lineNegateStatement)
		}
		addRow(s, int64(l.Offset-offset), int64(l.Line-line))
		offset, line, column, stop = l.Offset, l.Line, l.Column, l.Stop
	}
	s.put(lineAdvancePC)
	s.unsigned(f.Size - uint64(offset))
	s.put(lineExtended, 1, lineEndSequence)
}

func addRow(s *Section, bytes, lines int64) {
	if lines < lineBase || lines >= lineBase+lineRange {
		s.put(lineAdvanceLine)
		s.signed(lines)
		lines = 0
	}
	special := firstSpecial + lines - lineBase
	if special+bytes*lineRange > 255 {
		s.put(lineAdvancePC)
		s.unsigned(uint64(bytes))
		bytes = 0
	}
	s.put(byte(special + bytes*lineRange))
}
