package ssa

import (
	"fmt"
	"slices"
	"strings"
)

// Verify checks the structure of f, the representations of its values, that definitions dominate
// uses, and that no address derived from a cell is used after a safepoint. It sorts the blocks.
func Verify(f *Func) error {
	f.Sort()
	c := verifier{f: f, dom: f.Dominators(), index: make([]int32, f.numValues)}
	for _, b := range f.Blocks {
		n := int32(0)
		for v := range b.All {
			n++
			if c.index[v.ID] != 0 || v.Block != b {
				c.fail("%v is listed twice, or in the wrong block", v)
			}
			c.index[v.ID] = n
		}
	}
	for _, check := range []func(*Block){c.edges, c.ending, c.values} {
		for _, b := range f.Blocks {
			if check(b); c.err != nil {
				return c.err
			}
		}
	}
	c.derivedAddresses()
	return c.err
}

type verifier struct {
	f     *Func
	dom   *Dominators
	index []int32 // each value's position in its block, from 1
	err   error
}

func (c *verifier) fail(format string, args ...any) {
	if c.err == nil {
		c.err = fmt.Errorf("%s: "+format, append([]any{c.f.Name}, args...)...)
	}
}

func (c *verifier) edges(b *Block) {
	for i, s := range b.Succs {
		if !slices.Contains(s.Preds, b) || slices.Index(b.Succs, s) != i {
			c.fail("the edge from %v to %v is one-sided or repeated", b, s)
		}
	}
	exceptional := 0
	for _, p := range b.Preds {
		if !slices.Contains(p.Succs, b) {
			c.fail("the edge from %v to %v is one-sided", p, b)
		} else if p.Kind == Try && p.Succs[1] == b {
			exceptional++
		}
	}
	if exceptional != 0 && exceptional != len(b.Preds) {
		c.fail("the landing %v has an ordinary predecessor", b)
	}
	if b.ID == 0 && len(b.Preds) > 0 {
		c.fail("the entry has a predecessor")
	}
}

func (c *verifier) ending(b *Block) {
	for _, v := range b.Controls {
		c.available(v, b, nil)
	}
	succs, controls := len(b.Succs), len(b.Controls)
	var ok bool
	switch b.Kind {
	case Unreachable:
		ok = succs == 0 && controls == 0
	case Jump:
		ok = succs == 1 && controls == 0
	case If:
		ok = succs == 2 && controls == 1 && b.Controls[0].Rep == Bool
	case Switch:
		ok = succs > 0 && controls == 1 && fits('i', b.Controls[0].Rep, None)
	case Return:
		results := c.f.Results
		if c.f.JS != nil {
			results = []Rep{Boxed}
		}
		ok = succs == 0 && passes(b.Controls, results)
	case Try:
		throws := slices.IndexFunc(b.Values, func(v *Value) bool { return v.Effects().Has(Throws) })
		ok = succs == 2 && controls == 0 && len(b.Succs[0].Preds) == 1 && (throws < 0 || throws == len(b.Values)-1)
	}
	if !ok {
		c.fail("%v is a malformed %s", b, blockNames[b.Kind])
	}
}

// available checks that v can be used by user, or at the end of b if user is nil.
func (c *verifier) available(v *Value, b *Block, user *Value) {
	def := v.Block
	switch {
	case int(v.ID) >= len(c.index) || c.index[v.ID] == 0 || def.Func != c.f:
		c.fail("%v uses %s, which is not in the function", b, v.Definition())
	case def == b:
		if user != nil && c.index[v.ID] >= c.index[user.ID] {
			c.fail("%v is used before its definition", v)
		}
	default:
		if def.Kind == Try && int(c.index[v.ID]) == len(def.Phis)+len(def.Values) && v.Effects().Has(Throws) {
			def = def.Succs[0]
		}
		if !c.dom.Dominates(def, b) {
			c.fail("%v does not dominate its use in %v", v, b)
		}
	}
}

func (c *verifier) values(b *Block) {
	for _, phi := range b.Phis {
		if phi.Op != OpPhi || len(phi.Args) != len(b.Preds) {
			c.fail("%s does not match the predecessors of %v", phi.Definition(), b)
			return
		}
		for i, a := range phi.Args {
			c.available(a, b.Preds[i], nil)
			if !interchangeable(a.Rep, phi.Rep) {
				c.fail("%s merges a %v", phi.Definition(), a.Rep)
			}
		}
	}
	for i, v := range b.Values {
		for _, a := range v.Args {
			c.available(a, b, v)
		}
		if !c.wellTyped(v, i) {
			reps := make([]Rep, len(v.Args))
			for i, a := range v.Args {
				reps[i] = a.Rep
			}
			c.fail("%s, on (%s), does not fit its signature", v.Definition(), list(reps))
		}
	}
}

func (c *verifier) wellTyped(v *Value, position int) bool {
	switch v.Op {
	case OpPhi:
		return false
	case OpParam:
		return v.Block.ID == 0 && position < c.f.AfterParams() && int(v.AuxInt) < len(c.f.Params) && v.Rep == c.f.Params[v.AuxInt]
	case OpCall:
		return passes(v.Args, v.Callee().Params) && v.Rep == v.Callee().Result()
	case OpCallIndirect:
		return passes(v.Args[1:], v.Callee().Params) && v.Rep == v.Callee().Result()
	case OpSelect:
		return len(v.Args) == 3 && v.Args[0].Rep == Bool && passes(v.Args[1:], []Rep{v.Rep, v.Rep})
	}
	params, result, _ := strings.Cut(ops[v.Op].Signature, ":")
	like := v.Rep
	if like == Bool && len(v.Args) > 0 {
		like = v.Args[0].Rep
	}
	args := v.Args
	for i := 0; i < len(params); i++ {
		letter, least, most := params[i], 1, 1
		if i+1 < len(params) && (params[i+1] == '*' || params[i+1] == '?') {
			if i, least = i+1, 0; params[i] == '*' {
				most = len(args)
			}
		}
		n := min(most, len(args))
		if n < least || slices.ContainsFunc(args[:n], func(a *Value) bool { return !fits(letter, a.Rep, like) }) {
			return false
		}
		args = args[n:]
	}
	return len(args) == 0 && fits(result[0], v.Rep, None)
}

func fits(letter byte, rep, like Rep) bool {
	switch letter {
	case 'v':
		return rep == Boxed
	case 'p':
		return rep == Ptr
	case 'b':
		return rep == Bool
	case 'w':
		return rep.Bits() == 64 && !rep.IsFloat()
	case 'i':
		return rep.Bits() != 0 && !rep.IsFloat()
	case 'f':
		return rep.IsFloat()
	case 'n':
		return rep.Bits() != 0
	case 'r':
		return rep.IsRoot()
	case '-':
		return rep == None
	case '=':
		return rep.Bits() == like.Bits() && rep.IsFloat() == like.IsFloat()
	}
	return true
}

// interchangeable reports whether the back end and the collector treat two representations alike.
func interchangeable(a, b Rep) bool {
	return a == b || fits('=', a, b) && !a.IsRoot() && !b.IsRoot()
}

func passes(values []*Value, reps []Rep) bool {
	return slices.EqualFunc(values, reps, func(v *Value, rep Rep) bool { return interchangeable(v.Rep, rep) })
}

// derivedAddresses follows each address that is used to reach memory back to the OpAddress of a
// pointer that it may come from, and looks for a safepoint on the way.
func (c *verifier) derivedAddresses() {
	derived := make([]bool, c.f.numValues)
	for changed := true; changed; {
		changed = false
		for _, b := range c.f.Blocks {
			for v := range b.All {
				from := v.Op == OpAddress && v.Args[0].Rep == Ptr
				if v.Op == OpAdd || v.Op == OpPhi || v.Op == OpOr || v.Op == OpAnd {
					from = slices.ContainsFunc(v.Args, func(a *Value) bool { return derived[a.ID] })
				}
				if from && !derived[v.ID] {
					derived[v.ID], changed = true, true
				}
			}
		}
	}
	followed := make([]bool, c.f.numValues)
	var follow func(v *Value, b *Block, before int)
	follow = func(v *Value, b *Block, before int) {
		if !derived[v.ID] {
			return
		}
		if c.crossesSafepoint(v, b, before, map[*Block]bool{}) {
			c.fail("%s comes from a pointer and lives across a safepoint", v.Definition())
		}
		if followed[v.ID] {
			return
		}
		followed[v.ID] = true
		for i, a := range v.Args {
			if v.Op == OpPhi {
				follow(a, v.Block.Preds[i], len(v.Block.Preds[i].Values))
			} else {
				follow(a, v.Block, slices.Index(v.Block.Values, v))
			}
		}
	}
	for _, b := range c.f.Blocks {
		for i, v := range b.Values {
			switch v.Op {
			case OpLoad, OpPointer:
				follow(v.Args[0], b, i)
			case OpStore:
				follow(v.Args[1], b, i)
			case OpSyscall:
				for _, a := range v.Args {
					follow(a, b, i)
				}
			}
		}
	}
}

func (c *verifier) crossesSafepoint(def *Value, b *Block, before int, seen map[*Block]bool) bool {
	for _, v := range slices.Backward(b.Values[:before]) {
		if v == def {
			return false
		}
		if v.Effects().Has(Allocates) {
			return true
		}
	}
	return def.Block != b && slices.ContainsFunc(b.Preds, func(p *Block) bool {
		first := !seen[p]
		seen[p] = true
		return first && c.crossesSafepoint(def, p, len(p.Values), seen)
	})
}
