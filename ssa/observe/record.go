package observe

import (
	"errors"
	"slices"
	"unsafe"

	"quince/obj"
	"quince/profile"
	"quince/runtime/layout"
	"quince/ssa"
)

const (
	observations    = obj.CountsPrefix + "profile"
	observationSize = int64(unsafe.Sizeof(layout.Observation{}))
)

// A Recorder knows what each layout.Observation of an instrumented program is about.
type Recorder struct {
	runtime   ssa.Runtime
	functions []recorded
	size      int64
}

// The observations of a function are of its closures, of its entry, and then of each site.
type recorded struct {
	where profile.Target
	first int64
	keys  []string
}

const (
	ofClosures = iota
	ofEntry
	firstSite
)

// Instrument makes a program record what it does.
func Instrument(p *ssa.Program, files *profile.Layout, runtime ssa.Runtime) *Recorder {
	r := &Recorder{runtime: runtime}
	functions := nameFunctions(p, files)
	firsts, sites := map[*ssa.Func]int64{}, make([][]site, len(functions))
	for i, f := range functions {
		firsts[f.Func], sites[i] = r.size, sitesOf(f.Func)
		record := recorded{where: f.where, first: r.size}
		for _, s := range sites[i] {
			record.keys = append(record.keys, s.key)
		}
		r.functions, r.size = append(r.functions, record), r.size+firstSite+int64(len(sites[i]))
	}
	for i, f := range functions {
		r.instrument(f.Func, sites[i], firsts)
	}
	p.Data = append(p.Data, &obj.Symbol{Name: observations, Section: obj.Zero, Align: 8, Size: r.size * observationSize})
	return r
}

func (r *Recorder) probe(b *ssa.Builder, name string, index int64, args ...*ssa.Value) {
	b.Call(r.runtime.Callee(name), append(args, b.EmitAux(ssa.OpAddr, ssa.I64, observations, index*observationSize))...)
}

// instrument observes each block's values at its end, which keeps inputs and results together.
func (r *Recorder) instrument(f *ssa.Func, sites []site, firsts map[*ssa.Func]int64) {
	indices, branches := map[*ssa.Value]int64{}, map[*ssa.Block]int64{}
	for i, s := range sites {
		if index := firsts[f] + firstSite + int64(i); s.value != nil {
			indices[s.value] = index
		} else {
			branches[s.block] = index
		}
	}
	observe := func(b *ssa.Builder, v *ssa.Value) {
		if index, ok := indices[v]; ok && v.Rep == ssa.Boxed {
			r.probe(b, "probe.Observe", index, v)
		} else if code, _ := v.Aux.(*ssa.Func); v.Op == ssa.OpNewClosure && code.JS.Path != "" {
			if first, ok := firsts[code]; ok {
				r.probe(b, "probe.Observe", first+ofClosures, v)
			}
		}
	}
	for _, block := range f.Blocks {
		values, end := slices.Clone(block.Values), block.End()
		block.Prepend(end, ssa.Pos{}, func(b *ssa.Builder) {
			if block == f.Entry() {
				r.probe(b, "probe.Branch", firsts[f]+ofEntry, b.Bool(true))
			}
			for _, v := range values[:end] {
				observe(b, v)
			}
			if block.Kind == ssa.If {
				r.probe(b, "probe.Branch", branches[block], block.Controls[0])
			}
		})
		if end < len(values) {
			block.Succs[0].Prepend(block.Succs[0].Start(), ssa.Pos{}, func(b *ssa.Builder) { observe(b, values[end]) })
		}
	}
	f.Expand(isAccess, func(b *ssa.Builder, v *ssa.Value) {
		r.probe(b, "probe.Access", indices[v], v.Args[0], b.Text(v.Name()))
		b.Append(v)
	})
	f.Sort()
}

// Profile reads what the program wrote as it ended.
func (r *Recorder) Profile(data []byte) (*profile.Profile, error) {
	if int64(len(data)) != r.size*observationSize {
		return nil, errors.New("the program ended without writing what it had seen")
	}
	seen := make([]layout.Observation, r.size)
	copy(unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(seen))), len(data)), data)
	byAbout := map[uintptr]profile.Target{}
	for _, f := range r.functions {
		byAbout[seen[f.first+ofClosures].Functions[0]] = f.where
	}
	delete(byAbout, 0)
	p := profile.New()
	for _, f := range r.functions {
		function := profile.Function{Calls: seen[f.first+ofEntry].Count, Sites: map[string]profile.Site{}}
		for i, key := range f.keys {
			if s := siteOf(&seen[f.first+firstSite+int64(i)], f.where.Package, byAbout); s.Count != 0 {
				function.Sites[key] = s
			}
		}
		if function.Calls != 0 {
			p.Add(f.where, function)
		}
	}
	return p, nil
}

func siteOf(o *layout.Observation, own string, byAbout map[uintptr]profile.Target) profile.Site {
	s := profile.Site{Count: o.Count, Taken: o.Taken, Kinds: namesOf(o.Sorts, sortNames), Arrays: namesOf(o.Stores, storeNames)}
	if o.Slot != 0 { // an access
		s.Count, s.Taken, s.Slot = o.Taken, 0, max(0, int(o.Slot))
		s.Shapes = len(slices.DeleteFunc(o.Types[:], func(t uint32) bool { return t == 0 }))
	}
	if o.Builtin {
		s.Kinds = append(s.Kinds, builtinName)
	}
	for _, about := range o.Functions {
		if target, ok := byAbout[about]; ok {
			if target.Package == own {
				target.Package = ""
			}
			s.Targets = append(s.Targets, target)
		}
	}
	return s
}
