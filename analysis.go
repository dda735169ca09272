package quince

import (
	"cmp"
	"errors"
	"slices"

	"quince/front/source"
	"quince/library"
	"quince/profile"
	"quince/ssa"
	"quince/ssa/explain"
	"quince/ssa/facts"
	"quince/ssa/lower"
	"quince/ssa/observe"
	"quince/ssa/passes"
)

// passes returns the options of the passes, with what the build wants to know of their work.
func (o Options) passes(config library.Config, runtime *library.Library, result *Result) *passes.Options {
	options := config.Passes(runtime)
	options.VerifyFacts, options.Sealed = o.VerifyFacts, o.StrictNative
	if options.Disable = o.Disable; o.Instrument == ForProfile { // every value reaches the probes anyway
		options.Disable = slices.Concat(o.Disable, []string{"speculate", "clones", "callbacks"})
	}
	if o.Func != "" && !o.Explain {
		options.Listed = func(name string) bool { return isNamed(name, o.Func) }
	}
	if o.Tamper != nil {
		options.Tamper = *o.Tamper
	}
	options.Analysed = func(proven *facts.Result, live []*facts.Instance) error {
		o.report("optimising and generating code")
		if o.Emit == Facts {
			result.Output = proofs(live, o)
		}
		if o.Explain {
			result.explainer = explain.New(proven, live, lower.Representation)
			options.Optimized = func(f *ssa.Func, hot bool) {
				if o.Func == "" || isNamed(f.Name, o.Func) {
					result.explainer.Add(f, hot)
				}
			}
		}
		if o.StrictNative {
			return result.reject(proven.Violations())
		}
		return nil
	}
	return options
}

// reject turns violations of --strict-native into diagnostics.
func (r *Result) reject(violations []facts.Violation) error {
	var all []*Diagnostic
	for _, v := range violations {
		if file := r.files[v.At.Block.Func.JS.Path]; file != nil {
			all = append(all, file.Errorf(file.Offset(int(v.At.Pos.Line), int(v.At.Pos.Column)), "--strict-native rejects %s", v.What))
		}
	}
	slices.SortFunc(all, func(a, b *Diagnostic) int {
		return cmp.Or(cmp.Compare(a.File.Path, b.File.Path), cmp.Compare(a.Pos, b.Pos))
	})
	var errs []error
	for _, d := range slices.CompactFunc(all, func(a, b *source.Error) bool { return *a == *b }) {
		errs = append(errs, d)
	}
	return errors.Join(errs...)
}

// joinProfiles makes a program record a profile, or finds what its profiles say of it.
func (r *Result) joinProfiles(program *ssa.Program, o Options, options *passes.Options) error {
	files := profile.NewLayout(r.Sources)
	if o.Instrument == ForProfile {
		r.recorder = observe.Instrument(program, files, options.Runtime)
		return nil
	}
	if o.disables(profiles) {
		return nil
	}
	all, paths, err := files.Gather(o.Profiles)
	if r.Profiles = paths; len(paths) > 0 {
		options.Observations = observe.Apply(program, files, all)
	}
	return err
}

// Profile reads what a program that was built ForProfile has written to its CountsFile.
func (r *Result) Profile(counts []byte) (*profile.Profile, error) {
	if r.recorder == nil {
		return nil, errors.New("the program was not built to record a profile")
	}
	return r.recorder.Profile(counts)
}

// Explanation returns the report that Options.Explain asks for, or nil.
func (r *Result) Explanation() *explain.Report {
	if r.explainer == nil {
		return nil
	}
	return r.explainer.Report()
}
