package codegen

import "quince/ssa"

// An Address is Base + Index<<Scale + Offset. Index is nil, or has 64 bits, or has 32 and is unsigned.
type Address struct {
	Base, Index *ssa.Value
	Scale       uint8
	Offset      int64
}

// Address returns the address of a load or store, with the arithmetic that feeds it folded in. That
// never takes Scale past 3, nor Offset out of 32 bits.
func (l *Lowering) Address(access *ssa.Value) Address {
	args := access.Args
	if access.Op == ssa.OpStore {
		args = args[1:]
	}
	a := Address{Base: l.Source(args[0]), Offset: access.AuxInt}
	if len(args) > 1 {
		a.Index, a.Scale = l.Source(args[1]), access.Access.Scale
	}
	for l.simplify(&a) {
	}
	if shared := l.values[access.ID].shared; shared != nil && l.at == l.values[access.ID].at {
		if a.Base = shared.sum; shared.hasIndex {
			a.Index, a.Scale = nil, 0
		} else {
			a.Offset = 0
		}
	}
	return a
}

func (a *Address) displace(by int64, scale uint8) bool {
	sum := a.Offset + by<<scale
	if sum != int64(int32(sum)) {
		return false
	}
	a.Offset = sum
	return true
}

func (l *Lowering) simplify(a *Address) bool {
	if x, c, ok := l.WithConstant(a.Base, ssa.OpAdd); ok && l.Near(a.Base) && (a.Index == nil || l.Folds(a.Base)) && a.displace(c, 0) {
		a.Base = x
		return true
	}
	if a.Index == nil {
		if a.Base.Op != ssa.OpAdd || !l.Folds(a.Base) || l.Arg(a.Base, 1).Op == ssa.OpConst || l.Arg(a.Base, 0).Op == ssa.OpConst {
			return false
		}
		a.Base, a.Index, a.Scale = l.Arg(a.Base, 0), l.Arg(a.Base, 1), 0
		return true
	}
	index, wide := a.Index, a.Index.Rep.Bits() == 64
	switch {
	case index.Op == ssa.OpConst:
		if !wide && index.AuxInt < 0 || !a.displace(index.AuxInt, a.Scale) {
			return false
		}
		a.Index, a.Scale = nil, 0
		return true
	case !wide:
		return false
	case a.Scale == 0 && a.Base.IsConst(0):
		a.Base, a.Index = index, nil
		return true
	case !l.Near(index):
		return false
	case index.Op == ssa.OpZeroExtend:
		a.Index = l.Arg(index, 0)
		return true
	}
	if x, c, ok := l.WithConstant(index, ssa.OpAdd); ok && l.Folds(index) && a.displace(c, a.Scale) {
		a.Index = x
		return true
	}
	if x, c, ok := l.WithConstant(index, ssa.OpShl); ok && c >= 0 && c <= int64(3-a.Scale) {
		a.Index, a.Scale = x, a.Scale+uint8(c)
		return true
	}
	return false
}

// A sharedSum is the base plus either the index or the offset, where several accesses in a stretch
// have those in common. It may point into an object, but it does not outlive the stretch.
type sharedSum struct {
	sum      *ssa.Value
	first    *ssa.Value // the access that computes it
	hasIndex bool
}

// A sumKey has an index and scale, or else an offset.
type sumKey struct {
	stretch, base, index int32 // the IDs count from 1
	scale                uint8
	offset               int64
}

type sighting struct {
	access   *ssa.Value
	needsSum bool // no one instruction has its address
}

// A symbolUse is an offset at which a symbol is accessed, and whether there is another.
type symbolUse struct {
	offset  int64
	several bool
}

// IsRecord reports whether the function accesses the symbol of an OpAddr at several constant offsets,
// so that its address is worth a register. It is known only if Description.IndexExcludesOffset.
func (l *Lowering) IsRecord(addr *ssa.Value) bool { return l.symbolUses[addr.Name()].several }

// surveyAddresses finds the arithmetic that accesses can share.
func (l *Lowering) surveyAddresses() {
	for _, b := range l.source.Blocks {
		for _, v := range b.Values {
			if v.Op != ssa.OpLoad && v.Op != ssa.OpStore {
				continue
			}
			l.at = l.values[v.ID].at
			switch a := l.Address(v); {
			case a.Index == nil && a.Base.Op == ssa.OpAddr:
				offset := a.Base.AuxInt + a.Offset
				old, seen := l.symbolUses[a.Base.Name()]
				l.symbolUses[a.Base.Name()] = symbolUse{offset, old.several || seen && old.offset != offset}
			case a.Index != nil && !isConstant(a.Base):
				l.shareSum(v, a)
			}
		}
	}
}

func (l *Lowering) shareSum(v *ssa.Value, a Address) {
	scales := a.Scale == 0 || 1<<a.Scale == v.Access.Size
	this := sighting{v, a.Offset != 0 || !scales}
	byOffset := sumKey{stretch: l.at.stretch, base: a.Base.ID + 1, offset: a.Offset}
	byIndex := sumKey{stretch: l.at.stretch, base: a.Base.ID + 1, index: a.Index.ID + 1, scale: a.Scale}
	if !l.joinSum(byIndex, this, a) && a.Offset != 0 && scales {
		l.joinSum(byOffset, this, a)
	}
}

// joinSum makes an access share with an earlier one that has the same key, or records it for later ones.
func (l *Lowering) joinSum(key sumKey, this sighting, a Address) bool {
	hasIndex := key.index != 0
	earlier, seen := l.sightings[key]
	if !seen {
		l.sightings[key] = this
		return false
	}
	shared := l.values[earlier.access.ID].shared
	if shared != nil && shared.hasIndex != hasIndex {
		l.sightings[key] = this
		return false
	}
	if shared == nil {
		if !earlier.needsSum && !this.needsSum {
			return false
		}
		shared = &sharedSum{l.makeUpSum(a, hasIndex), earlier.access, hasIndex}
		l.values[earlier.access.ID].shared = shared
	}
	l.values[this.access.ID].shared = shared
	return true
}

func (l *Lowering) makeUpSum(a Address, hasIndex bool) *ssa.Value {
	foldable := func(op ssa.Op, args ...*ssa.Value) *ssa.Value {
		v := l.makeUp(op, ssa.I64, 0, args...)
		l.values[v.ID].at, l.values[v.ID].uses = l.at, 1
		return v
	}
	addend := a.Index
	if !hasIndex {
		addend = l.makeUp(ssa.OpConst, ssa.I64, a.Offset)
	} else if addend.Rep.Bits() == 32 {
		addend = foldable(ssa.OpZeroExtend, addend)
	}
	if hasIndex && a.Scale != 0 {
		addend = foldable(ssa.OpShl, addend, l.makeUp(ssa.OpConst, ssa.I64, int64(a.Scale)))
	}
	return l.makeUp(ssa.OpAdd, ssa.I64, 0, a.Base, addend)
}
