package lower

import (
	"quince/ssa"
	"quince/ssa/facts"
)

// A join gathers the values that several paths give for one result.
type join struct {
	t     facts.Type
	lost  demand
	rep   ssa.Rep
	local ssa.Local
	after *ssa.Block

	// With a guess, each path tests it for itself, and most know the answer.
	guess         *facts.Guess
	holds, narrow ssa.Local

	// If boxes is set, each path boxes its value too, since an integer is dear to find in a double.
	boxes bool
	boxed ssa.Local
}

func (l *lowerer) newJoin(t facts.Type, d demand) *join {
	if !t.Is(numeric) || t.IsConstant() {
		d = needsAll
	}
	j := &join{t: reduced(t, d), lost: needsAll &^ d}
	if j.rep = Representation(j.t); j.rep != ssa.None {
		j.local = l.Func.NewLocal(j.rep)
	}
	return j
}

// joinFor returns a join for the result of v, with the block where its paths meet.
func (l *lowerer) joinFor(v *ssa.Value) *join {
	j := l.newJoin(l.in.Type(v), l.demands[v.ID])
	j.after = l.NewBlock()
	if g := l.expecting; g != nil && !g.Numbers().IsEmpty() && !g.Covers(j.t) {
		j.guess, j.holds, j.narrow = g, l.Func.NewLocal(ssa.Bool), l.Func.NewLocal(numberRep(g.Numbers()))
	}
	return j
}

func (j *join) set(l *lowerer, x operand) {
	if l.checkFit(x, j.t); j.boxes {
		l.Set(j.boxed, l.box(x))
	}
	switch {
	case j.rep == ssa.None:
	case x.t.IsEmpty():
	case j.lost == needsAll:
		l.Set(j.local, l.toInt32(x, "core.ToInt32"))
	case j.lost&needsIdentity != 0:
		x = l.toNumber(x, "core.ToNumber")
		if j.lost&needsZeroSign != 0 && j.rep != ssa.Boxed {
			x.t = x.t.Without(facts.NegZero)
		}
		l.Set(j.local, l.as(x, j.rep))
	default:
		l.Set(j.local, l.as(x, j.rep))
	}
}

// arrive ends a path with its value.
func (j *join) arrive(l *lowerer, x operand) {
	if j.guess != nil && !x.t.IsEmpty() {
		fails := l.NewColdBlock()
		l.eachForm(x, j.guess, fails, func(narrow operand) {
			l.Set(j.holds, l.Bool(true))
			l.Set(j.narrow, l.as(narrow, numberRep(j.guess.Numbers())))
			j.set(l, x)
			l.Jump(j.after)
		})
		l.Enter(fails)
		l.Set(j.holds, l.Bool(false))
		l.Set(j.narrow, l.Const(numberRep(j.guess.Numbers()), 0))
	}
	j.set(l, x)
	l.Jump(j.after)
}

func (j *join) result(l *lowerer) operand {
	if j.after != nil {
		l.Enter(j.after)
	}
	if j.rep == ssa.None {
		return operand{t: j.t, lost: j.lost}
	}
	x := operand{v: l.Get(j.local), t: j.t, lost: j.lost}
	if j.boxes {
		x.boxed = l.Get(j.boxed)
	}
	if j.guess != nil {
		x.outcome = &outcome{j.guess, l.Get(j.holds), l.Get(j.narrow)}
	}
	return x
}
