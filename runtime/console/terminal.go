package console

import (
	"quince/runtime/ascii"
	"quince/runtime/process"
	"quince/runtime/sys"
)

var colors [3]struct{ known, wanted bool }

// HasColors reports whether what goes to standard output or error is to be coloured.
//
//quince:primitive
func HasColors(fd int) bool {
	if !colors[fd].known {
		colors[fd].known, colors[fd].wanted = true, WantsColors(sys.IsTerminal(fd))
	}
	return colors[fd].wanted
}

// WantsColors applies the environment's wishes.
//
//quince:primitive
func WantsColors(isTerminal bool) bool {
	if level, forced := sys.Variable("FORCE_COLOR="); forced {
		return len(level) == 0 || len(level) == 1 && level[0]-'1' < 3 || len(level) == 4 && ascii.HasPrefix(level, "true")
	}
	term, _ := sys.Variable("TERM=")
	if !isTerminal || isSet("NO_COLOR=") || isSet("NODE_DISABLE_COLORS=") || ascii.HasPrefix(term, "dumb") {
		return false
	}
	return len(term) > 0 && !ascii.HasPrefix(term, "unknown") || isSet("COLORTERM=") || isSet("TERM_PROGRAM=") || isSet("TMUX=")
}

// ControlTerminal writes to standard output only if that is a terminal that takes control sequences.
//
//quince:primitive
func ControlTerminal(sequence Value) {
	if term, _ := sys.Variable("TERM="); sys.IsTerminal(sys.Stdout) && !ascii.HasPrefix(term, "dumb") {
		if !process.Divert(sys.Stdout, sequence) {
			process.Write(sys.Stdout, sequence)
			sys.EndMessage()
		}
	}
}

func isSet(nameAndSign string) bool {
	value, _ := sys.Variable(nameAndSign)
	return len(value) > 0
}
