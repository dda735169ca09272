package opt

import (
	"slices"

	"quince/ssa"
)

const (
	maxVersionedLoop = 400 // operations in the copy
	earlyExitCost    = 16  // a search may well be too short to pay for the entrance
)

// VersionLoops puts a faster loop before each small innermost one whose checks can be foreseen: a vector loop with
// vectors of so many bytes, unless that is 0, or else a copy without the checks.
//
//	for (let i = 0; i < n; i++) sum += a[i];    if n <= a.length, the copy does them all
//
// The loop itself does whatever is left, and so has every miss. The copy also leaves to it any iteration that meets a
// miss before it has changed anything.
func VersionLoops(f *ssa.Func, vectorBytes int64) bool {
	bodies, loops := findLoops(f)
	var kernels []*vectorizer
	var copied []*forecast
	for _, loop := range bodies {
		if !isVersionable(loop, loops) {
			continue
		}
		if z := foresee(loop, loops); z == nil {
			continue
		} else if kernel := vectorize(z); kernel != nil && vectorBytes > 0 {
			kernels = append(kernels, kernel)
		} else if z.isWorthCopying() {
			copied = append(copied, z)
		}
	}
	for _, kernel := range kernels {
		kernel.emit(vectorBytes)
	}
	var versions []version
	var all, live []*ssa.Block
	for _, z := range copied {
		v := prepare(z)
		versions, all, live = append(versions, v), append(append(all, z.blocks...), v.latch), append(append(live, z.live...), v.latch)
	}
	if len(versions) > 0 {
		f.DemoteRegion(all)
		c := f.CopyRegion(live)
		for _, v := range versions {
			v.connect(c)
		}
	}
	if len(kernels)+len(copied) == 0 {
		return false
	}
	f.PromoteLocals()
	return true
}

func isVersionable(loop *loopBody, loops ssa.Loops) bool {
	size := 0
	for _, b := range loop.blocks {
		if loops[b.ID] != loop.Loop || b.Kind == ssa.Try && (len(b.Values) == 0 || b.Values[b.End()].Rep == ssa.Tuple) || makesHotCall(b) {
			return false
		}
		if !b.Cold {
			size += len(b.Values) + 1
		}
	}
	return !loop.Header.Cold && size <= maxVersionedLoop
}

// isWorthCopying reports whether an iteration of the copy would have an eighth less to do.
func (z *forecast) isWorthCopying() bool {
	size, hot, saved := 0, 0, 0
	for _, b := range z.live {
		if size += len(b.Values) + 1; b.Kind == ssa.Try {
			return false
		} else if b.Cold {
			continue
		}
		if slices.ContainsFunc(b.Succs, func(s *ssa.Block) bool { return !s.Cold && !z.has(s) }) && z.stays[b] == nil && z.exit != nil {
			hot += earlyExitCost
		}
		if hot += len(b.Values) + len(b.Succs)/2; z.stays[b] != nil && !z.retried[b] && b != z.exit {
			saved += 2
		}
		for _, v := range b.Values {
			staysPut := func(address []*ssa.Value) bool {
				return z.exit != nil && !slices.ContainsFunc(address, func(a *ssa.Value) bool { return !z.isFixed(a) })
			}
			if v.Op == ssa.OpLoad && (z.fixed[v] || staysPut(v.Args) && z.isStraight()) || v.Op == ssa.OpStore && staysPut(v.Args[1:]) && z.isStraight() {
				saved++
			}
		}
	}
	return size <= maxVersionedLoop && saved >= 2 && 8*saved >= hot
}

// isStraight reports whether every test is foreseen.
func (z *forecast) isStraight() bool {
	return !slices.ContainsFunc(z.live, func(b *ssa.Block) bool { return b.Kind != ssa.Jump && (z.stays[b] == nil || z.retried[b]) })
}

// A version is a loop that is ready to be copied.
type version struct {
	*entrance
	door, latch *ssa.Block // the only ways to the header of the copy
	limit       ssa.Local  // has the end
}

func prepare(z *forecast) version {
	v := version{entrance: z.open(1)}
	for _, b := range z.live {
		for _, load := range b.Values {
			if z.fixed[load] && !canSpeculate(load) {
				v.first(load)
			}
		}
	}
	if z.exit != nil {
		v.limit = v.Func.NewLocal(v.end.Rep)
		v.Set(v.limit, v.end)
	}
	v.door = v.Block()
	v.door.Kind = ssa.Jump
	v.door.AddEdgeLike(z.Header, v.join)
	v.latch = z.Header.SplitEntry(func(p *ssa.Block) bool { return p != v.join && p != v.door })
	return v
}

func (v version) connect(c *ssa.Copier) {
	header, latch := c.Block(v.Header), c.Block(v.latch)
	v.door.Redirect(0, header)
	for _, b := range v.live {
		for _, value := range b.Values {
			if early := v.early[value]; early != nil && !canSpeculate(value) {
				c.Value(value).ReplaceWith(early)
			}
		}
		stay, copied := v.stays[b], c.Block(b)
		if stay == nil {
			continue
		} else if stay == v.Header {
			stay = v.latch
		}
		if at := slices.Index(b.Succs, stay); v.retried[b] {
			v.Enter(v.NewColdBlock())
			copied.Redirect(1-at, v.Block())
			v.Jump(v.Header)
		} else {
			copied.KeepOnly(copied.Succs[at])
		}
	}
	if v.exit != nil {
		header.RemovePred(latch)
		latch.Succs = nil
		v.Enter(latch)
		v.If(v.goesOn(v.Builder, v.Get(ssa.Incoming(v.counter)), v.Get(v.limit)), header, v.Header)
	}
}
