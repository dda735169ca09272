package observe

import (
	"cmp"
	"slices"

	"quince/profile"
	"quince/runtime/layout"
	"quince/ssa"
	"quince/ssa/opt"
)

// Seen is what a profile says of one value.
type Seen struct {
	Count   uint64
	Sorts   layout.Sorts
	Stores  uint64 // a bit for the layout.Kind of each array's store
	Funcs   []*ssa.Func
	Builtin bool // it was a built-in function
	// Of an access: how many shapes its receivers had, and whether they all had the property in one inline slot.
	Shapes int
	InSlot bool
}

// Observations are what a profile says of a program.
type Observations struct {
	Values map[*ssa.Value]*Seen
	// Work counts the operations that each function of a profiled file did.
	Work map[*ssa.Func]uint64
}

// rarity is how many times as often one arm of a branch must run for the other to be cold.
const rarity = 300

// Apply finds a profile's sites in a program, and marks as cold the arms of branches that seldom ran.
func Apply(p *ssa.Program, files *profile.Layout, from *profile.Profile) Observations {
	o := Observations{Values: map[*ssa.Value]*Seen{}, Work: map[*ssa.Func]uint64{}}
	functions := nameFunctions(p, files)
	byName := map[profile.Target]*ssa.Func{}
	for _, f := range functions {
		byName[f.where] = f.Func
	}
	for _, f := range functions {
		file := from.Packages[f.where.Package][f.where.File]
		if file == nil {
			continue
		}
		recorded := file[f.where.Function]
		if o.Work[f.Func] = recorded.Calls; recorded.Calls == 0 {
			continue
		}
		loops := f.Loops(f.Dominators())
		for _, s := range sitesOf(f.Func) {
			site, ok := recorded.Sites[s.key]
			switch o.Work[f.Func] += site.Count; {
			case !ok:
			case s.value == nil:
				markRare(s.block, site, loops)
			default:
				o.Values[s.value] = seenOf(site, f.where.Package, byName)
			}
		}
		f.Sort()
		opt.MarkCold(f.Func)
	}
	return o
}

func seenOf(site profile.Site, own string, byName map[profile.Target]*ssa.Func) *Seen {
	seen := &Seen{
		Count: site.Count, Sorts: setOf(site.Kinds, sortNames), Stores: setOf(site.Arrays, storeNames),
		Builtin: slices.Contains(site.Kinds, builtinName), Shapes: site.Shapes, InSlot: site.Slot > 0,
	}
	for _, target := range site.Targets {
		if target.Package = cmp.Or(target.Package, own); byName[target] != nil && !slices.Contains(seen.Funcs, byName[target]) {
			seen.Funcs = append(seen.Funcs, byName[target])
		}
	}
	return seen
}

// markRare makes an arm cold, unless it leaves a loop: that one is rare by nature, and what follows it is not.
func markRare(b *ssa.Block, site profile.Site, loops ssa.Loops) {
	counts := [2]uint64{site.Taken, site.Count - min(site.Taken, site.Count)}
	for i, count := range counts {
		leaves := loops[b.ID] != nil && !loops.Contains(loops[b.ID], b.Succs[i])
		if count > counts[1-i]/rarity || counts[1-i] < rarity || count != 0 && leaves {
			continue
		}
		if len(b.Succs[i].Preds) > 1 {
			b.SplitEdge(i)
		}
		b.Succs[i].Cold = true
	}
}
