package explain

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"

	"quince/runtime/layout"
	"quince/ssa"
	"quince/ssa/facts"
)

// The report is read off the optimised code rather than noted while lowering, so it shows what is really left.
// Each machine operation has the position of the JavaScript operation that it came from. What is found at a
// position was kept, and what that operation would need but is not found there was removed.

// An Explainer gathers a report. It is safe for concurrent use.
type Explainer struct {
	tracer    *facts.Tracer
	instances map[string]*facts.Instance
	natural   func(facts.Type) ssa.Rep

	mutex  sync.Mutex
	report Report
}

// New returns an explainer of the live instances. natural gives the representation of a type.
func New(result *facts.Result, live []*facts.Instance, natural func(facts.Type) ssa.Rep) *Explainer {
	x := &Explainer{tracer: result.NewTracer(), instances: map[string]*facts.Instance{}, natural: natural}
	for _, in := range live {
		x.instances[in.Name] = in
	}
	return x
}

// Report returns what has been added, in the order of the source.
func (x *Explainer) Report() *Report {
	slices.SortFunc(x.report.Functions, func(a, b Function) int { return cmp.Or(a.Place.compare(b.Place), cmp.Compare(a.Name, b.Name)) })
	return &x.report
}

// A survey is the work on one machine function.
type survey struct {
	*Explainer
	f       *ssa.Func
	loops   ssa.Loops
	left    map[ssa.Pos][]*ssa.Value // the operations that are not cold, and the conditions of checks
	checks  map[*ssa.Value]bool
	entries []Entry
}

// Add describes a function whose calls of the runtime have not been inlined yet.
func (x *Explainer) Add(f *ssa.Func, hot bool) {
	own := x.instances[strings.TrimSuffix(f.Name, ":resume")]
	if own == nil || own.Func.JS.Path == "" {
		return
	}
	s := survey{Explainer: x, f: f, loops: f.Loops(f.Dominators()), left: map[ssa.Pos][]*ssa.Value{}, checks: map[*ssa.Value]bool{}}
	for _, b := range f.Blocks {
		if b.Cold {
			continue
		}
		for _, v := range b.Values {
			s.left[v.Pos] = append(s.left[v.Pos], v)
		}
		if b.Kind == ssa.If && (b.Succs[0].Cold || b.Succs[1].Cold) {
			s.checks[b.Controls[0]] = true
		}
	}
	s.instance(own, 0)
	for i, inlined := range f.Inlined {
		if in := x.instances[inlined.Symbol]; in != nil {
			s.instance(in, int32(i+1))
		}
	}
	slices.SortFunc(s.entries, func(a, b Entry) int {
		return cmp.Or(a.Place.compare(b.Place), cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Detail, b.Detail), cmp.Compare(fmt.Sprint(b.InLoop), fmt.Sprint(a.InLoop)))
	})
	entries := slices.CompactFunc(s.entries, func(a, b Entry) bool { return a.Place == b.Place && a.Kind == b.Kind && a.Detail == b.Detail })
	x.mutex.Lock()
	defer x.mutex.Unlock()
	x.report.Functions = append(x.report.Functions, Function{f.Name, startOf(own.Func), names(f.Params), names(f.Results), hot, append([]Entry{}, entries...)})
}

func names(reps []ssa.Rep) []string {
	list := []string{}
	for _, rep := range reps {
		list = append(list, rep.String())
	}
	return list
}

func startOf(f *ssa.Func) Place { return Place{f.JS.Path, f.JS.At.Line, f.JS.At.Column} }

func placeOf(v *ssa.Value) Place {
	if v.Pos.Line == 0 {
		return startOf(v.Block.Func)
	}
	return Place{v.Block.Func.JS.Path, v.Pos.Line, v.Pos.Column}
}

// instance describes the operations of an instance, which is the function itself or one of those inlined.
func (s *survey) instance(in *facts.Instance, inlined int32) {
	var positions []ssa.Pos
	operations := map[ssa.Pos][]*ssa.Value{}
	for _, b := range in.Func.Blocks {
		for _, v := range b.Values {
			if pos := (ssa.Pos{Line: v.Pos.Line, Column: v.Pos.Column, Inlined: inlined}); in.Reaches(b) && !b.Cold && pos.Line != 0 && v.Op != ssa.OpRefine {
				if operations[pos] == nil {
					positions = append(positions, pos)
				}
				operations[pos] = append(operations[pos], v)
			}
		}
	}
	for _, pos := range positions {
		at := site{survey: s, in: in, pos: pos, operations: operations[pos], found: map[Kind]bool{}}
		for _, v := range s.left[pos] {
			at.kept(v)
		}
		for _, v := range at.operations {
			at.spared(v)
		}
	}
}

// A site is the JavaScript operations at one position.
type site struct {
	*survey
	in         *facts.Instance
	pos        ssa.Pos
	operations []*ssa.Value
	found      map[Kind]bool
}

// place is where the program's own text has the site: a copy of a built-in counts as its call.
func (s *site) place() Place {
	in, pos := s.in, s.pos
	for in != nil && in.Func.JS.Copied && pos.Inlined != 0 {
		symbol := s.f.Name
		if pos = s.f.Inlined[pos.Inlined-1].Call; pos.Inlined != 0 {
			symbol = s.f.Inlined[pos.Inlined-1].Symbol
		}
		in = s.instances[strings.TrimSuffix(symbol, ":resume")]
	}
	return Place{cmp.Or(in, s.in).Func.JS.Path, pos.Line, pos.Column}
}

func (s *site) add(kind Kind, detail string, inLoop bool, cause facts.Cause) {
	e := Entry{Place: s.place(), Kind: kind, Detail: detail, InLoop: inLoop, Reason: cause.Reason}
	if e.Reason != "" {
		if e.Cause = e.Place; cause.At != nil && !cause.At.Block.Func.JS.Copied {
			e.Cause = placeOf(cause.At)
		}
	}
	s.entries, s.found[kind] = append(s.entries, e), true
}

// find returns the site's first operation of some sorts, or nil.
func (s *site) find(ops ...ssa.Op) *ssa.Value {
	if i := slices.IndexFunc(s.operations, func(v *ssa.Value) bool { return slices.Contains(ops, v.Op) }); i >= 0 {
		return s.operations[i]
	}
	return nil
}

// cause blames what is not proven about the site's operands, if anything is, and else gives a reason.
func (s *site) cause(otherwise string) facts.Cause {
	for _, v := range s.operations {
		if cause, ok := s.tracer.Operands(s.in, v); ok {
			return cause
		}
	}
	return facts.Cause{Reason: otherwise}
}

var (
	makers   = []ssa.Op{ssa.OpNewObject, ssa.OpNewArray, ssa.OpNewClosure, ssa.OpConstruct, ssa.OpRestArguments, ssa.OpNewScope}
	accesses = []ssa.Op{ssa.OpGetProp, ssa.OpSetProp, ssa.OpDefineProp, ssa.OpGetSuper, ssa.OpGetGlobal}
	elements = []ssa.Op{ssa.OpGetElem, ssa.OpSetElem}

	kindsOfCalls = map[string]Kind{
		"core.Number": Box, "core.Integer": Box, "typed.Retag": Box, "core.Float": Unbox, "core.ToInt32": Unbox,
		"core.GetNamed": DynamicProperty, "core.GetMethod": DynamicProperty, "core.GetStringMethod": DynamicProperty,
		"core.GetLength": DynamicProperty, "core.GetGlobal": DynamicProperty, "core.SetNamed": DynamicProperty,
		"core.DefineNamed": DynamicProperty, "lang.GetSuper": DynamicProperty, "gc.Barrier": Barrier, "gc.NewHeader": Allocation,
	}
)

func (s *site) propertyName() string {
	if v := s.find(accesses...); v != nil {
		return strings.ToValidUTF8(v.Name(), "@")
	}
	return ""
}

// kept describes a machine operation that is left at the site.
func (s *site) kept(v *ssa.Value) {
	add := func(kind Kind, detail string, cause facts.Cause) {
		s.add(kind, detail, s.loops[v.Block.ID] != nil, cause)
	}
	if s.checks[v] && s.find(ssa.OpExpect) == nil {
		detail, cause := s.check(v)
		add(Check, detail, cause)
	}
	switch kind := s.classify(v); kind {
	case Box:
		add(kind, "", s.cause("the value goes where values of other kinds may be"))
	case Unbox:
		add(kind, "", s.cause("the value comes from where values of other kinds may be"))
	case Barrier:
		add(kind, "", facts.Cause{Reason: "the value may be a reference, and what holds it may be old"})
	case Allocation:
		if maker := s.find(makers...); maker != nil {
			add(kind, "", s.tracer.Allocation(s.in, maker))
		} else {
			add(kind, "", facts.Cause{Reason: "the runtime takes these values in memory"})
		}
	case DynamicProperty:
		add(kind, s.propertyName(), s.cause("the property is not one that the object is made with"))
	case DynamicElement:
		add(kind, "", s.cause("the object may be a list of several kinds, or no list"))
	case DynamicCall:
		add(kind, "", s.cause("the callee is not known"))
	case DirectProperty:
		add(kind, s.propertyName(), facts.Cause{})
	case DirectCall:
		add(kind, v.Callee().Name, facts.Cause{})
	case RuntimeCall:
		add(kind, cmp.Or(v.Callee().Name, s.builtin()), s.cause("only the runtime does this"))
	}
}

// builtin returns the path of the built-in that the site is known to call, or "".
func (s *site) builtin() string {
	if call := s.find(ssa.OpCallJS, ssa.OpConstruct); call != nil && s.in.Type(call.Args[0]).Single() != nil {
		return s.in.Type(call.Args[0]).Single().Path
	}
	return ""
}

func (s *site) classify(v *ssa.Value) Kind {
	switch v.Op {
	case ssa.OpBitcast, ssa.OpTag:
		if v.Rep == ssa.Boxed && v.Args[0].Op != ssa.OpAddr {
			return Box
		}
	case ssa.OpUntag, ssa.OpNarrow:
		if v.Args[0].Rep == ssa.Boxed {
			return Unbox
		}
	case ssa.OpLoad, ssa.OpStore:
		if v.Access.Heap == ssa.HeapField && s.find(accesses...) != nil {
			return DirectProperty
		}
	case ssa.OpCallIndirect:
		if s.builtin() != "" {
			return RuntimeCall
		}
		return DynamicCall
	case ssa.OpCall:
		switch name := v.Callee().Name; {
		case s.instances[name] != nil:
			return DirectCall
		case kindsOfCalls[name] != "":
			return kindsOfCalls[name]
		case name == "core.CheckStack" || name == "core.Callable" || v.Callee().Query:
		case s.find(elements...) != nil && (strings.HasPrefix(name, "core.Get") || strings.HasPrefix(name, "core.Set")):
			return DynamicElement
		default:
			return RuntimeCall
		}
	}
	return ""
}

// check names a test whose failure is rare, and says why it is there.
func (s *site) check(condition *ssa.Value) (string, facts.Cause) {
	if v := s.find(elements...); v != nil && condition.Op == ssa.OpLtU {
		key := facts.Origin(v.Args[1])
		return "bounds", facts.Cause{Reason: fmt.Sprintf("the index, %v, is not proven to be below the length", s.in.Type(v.Args[1])), At: key}
	}
	for _, v := range s.operations {
		switch {
		case v.Op == ssa.OpCheckInit && s.in.Type(v.Args[0]).Has(facts.Hole):
			return "initialization", facts.Cause{Reason: v.Name() + " may be read before its declaration has run"}
		case len(v.Args) > 0 && v.Op >= ssa.OpRequireObject && v.Op <= ssa.OpCallJS && s.in.Type(v.Args[0]).Has(facts.Nullish):
			return "null", facts.Cause{Reason: fmt.Sprintf("the value may be %v", s.in.Type(v.Args[0]).Only(facts.Nullish)), At: facts.Origin(v.Args[0])}
		case v.Op >= ssa.OpJSAdd && v.Op <= ssa.OpJSDec:
			return "range", facts.Cause{Reason: fmt.Sprintf("the result may be %v", s.in.Type(v))}
		}
	}
	return "fast path", s.cause("the operation has a rare case that takes longer")
}

// spared describes what is proven of an operation, and what it does without.
func (s *site) spared(v *ssa.Value) {
	add := func(kind Kind, detail string) { s.add(kind, detail, s.in.InLoop(v.Block), facts.Cause{}) }
	t := s.in.Type(v)
	if o := s.in.Site(v); o != nil && o.Class == facts.Array {
		add(ArrayKind, describeArray(o))
	}
	switch {
	case v.Op == ssa.OpExpect && !t.IsConstant():
		g := v.Aux.(*facts.Guess)
		failure := "takes a generic arm"
		if g.Twin {
			failure = "leaves for a twin"
		}
		s.add(Guess, fmt.Sprintf("%v, from %s; guarded by %s, whose failure %s", g, g.Source, g.Guard(), failure), s.in.InLoop(v.Block), s.cause("it is not proven"))
	case v.Op >= ssa.OpJSAdd && v.Op <= ssa.OpToNumber && s.natural(t) != ssa.None:
		add(Representation, fmt.Sprintf("%v gives %v: %v", v.Op, s.natural(t), t))
	case slices.Contains(makers, v.Op) && !s.found[Allocation] && !s.found[RuntimeCall] && !t.IsEmpty():
		add(AllocationReplaced, "")
	case slices.Contains(elements, v.Op) && !s.found[Check] && !s.found[DynamicElement]:
		add(CheckRemoved, "bounds")
	}
	if targets := s.in.Targets(v); len(targets) > 0 && targets[0].Instance != nil && !s.found[DirectCall] {
		add(InlinedCall, targets[0].Name)
	}
	if (v.Op == ssa.OpSetProp || v.Op == ssa.OpSetElem || v.Op == ssa.OpDefineProp) && !s.found[Barrier] && !s.found[DynamicProperty] && !s.found[DynamicElement] {
		add(BarrierRemoved, "")
	}
}

func describeArray(o *facts.Object) string {
	if o.Escaped {
		return "any, since it escapes"
	}
	density := "dense"
	if o.Sparse {
		density = "holes allowed"
	}
	items := map[layout.Kind]string{layout.KindI32s: "i32", layout.KindU32s: "u32", layout.KindF64s: "f64", layout.KindValues: "boxed"}[o.Kind]
	return fmt.Sprintf("%s, %s, of length %v", items, density, o.Length())
}
