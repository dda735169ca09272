package debuginfo

// Call frame information: section 6.4 of DWARF 4.

import "quince/obj"

const (
	cfaAdvance, cfaOffset, cfaRestore      = 0x40, 0x80, 0xC0 // with an operand in their low six bits
	cfaNop, cfaAdvance4, cfaUndefined      = 0x00, 0x04, 0x07
	cfaSameValue, cfaDefine, smallOperands = 0x08, 0x0C, 64
)

// A machine has the numbers that an architecture's ABI gives its registers.
type machine struct {
	sp, fp, returnAddress byte
	pushed                byte // the bytes that a call puts on the stack
}

var machines = map[string]machine{"arm64": {31, 29, 30, 0}, "amd64": {7, 6, 16, 8}}

func (w *writer) writeFrames(s *Section) {
	m := machines[w.Arch]
	record := func(write func()) {
		s.measured(func() {
			for write(); s.offset()%8 != 0; {
				s.put(cfaNop)
			}
		})
	}
	record(func() {
		const common, frameVersion, noAugmentation, codeUnit, dataUnit = 1<<32 - 1, 1, 0, 1, -8
		s.put32(common)
		s.put(frameVersion, noAugmentation, codeUnit)
		s.signed(dataUnit)
		s.put(m.returnAddress, cfaDefine, m.sp, m.pushed, cfaSameValue, m.fp)
		if m.pushed != 0 {
			s.put(cfaOffset|m.returnAddress, 1)
		} else {
			s.put(cfaSameValue, m.returnAddress)
		}
	})
	for _, f := range w.Functions {
		record(func() {
			s.link(frames, 0)
			s.address(f.Address)
			s.put64(f.Size)
			if f.Outermost {
				s.put(cfaUndefined, m.returnAddress)
			} else {
				m.writeChanges(s, f.Frames)
			}
		})
	}
}

func (m machine) writeChanges(s *Section, changes []obj.Frame) {
	var last obj.Frame
	for _, f := range changes {
		if step := f.Offset - last.Offset; step < smallOperands {
			s.put(cfaAdvance | byte(step))
		} else {
			s.put(cfaAdvance4)
			s.put32(uint32(step))
		}
		base := m.sp
		if f.FromFP {
			base = m.fp
		}
		s.put(cfaDefine, base)
		s.unsigned(uint64(max(f.Top, int32(m.pushed))))
		if f.Record != last.Record && f.Record == 0 {
			s.put(cfaRestore|m.fp, cfaRestore|m.returnAddress)
		} else if f.Record != last.Record {
			s.put(cfaOffset | m.fp)
			s.unsigned(uint64(f.Record / 8))
			s.put(cfaOffset | m.returnAddress)
			s.unsigned(uint64(f.Record/8 - 1))
		}
		last = f
	}
}
