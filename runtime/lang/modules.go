package lang

import (
	"quince/runtime/core"
	"quince/runtime/intrinsic"
	"quince/runtime/jobs"
	"quince/runtime/layout"
	"quince/runtime/promises"
	"quince/runtime/text"
)

// RequireModule runs an ES module for require.
func RequireModule(record Value, async bool, path Value) {
	m := intrinsic.Untag[module](record)
	if async {
		throwCoded(intrinsic.Builtin("Error.prototype"), "ERR_REQUIRE_ASYNC_MODULE",
			core.Format("require() cannot be used on an ESM graph with top-level await. Use import() instead.\n  Requiring %s", path))
	}
	if m.status == evaluating {
		throwCoded(intrinsic.Builtin("Error.prototype"), "ERR_REQUIRE_CYCLE_MODULE", core.Format("Cannot require() ES Module %s in a cycle.", path))
	}
	evaluate(m)
}

// Import is import() (ECMA-262 13.3.10.2). Find is a function from a specifier to a module's record.
func Import(specifier, options, find Value) Value {
	record := undefined
	if intrinsic.Try(func() {
		name := core.ToString(specifier)
		checkImportOptions(options)
		record = core.Call1(find, undefined, name)
	}) {
		return promises.Rejected(core.TakeException())
	}
	promise := promises.New()
	jobs.Enqueue(intrinsic.Code(startImport), promise, record)
	return promise
}

// An importing waits for a module. Its job's target is the promise that import() returned.
type importing struct {
	jobs.Job
	module *module
}

// startImport is ContinueDynamicImport.
func startImport(job *jobs.Job) {
	m := intrinsic.Untag[module](job.Value)
	rest := (&importing{module: m}).Start(intrinsic.Code(endImport), job.Target)
	if intrinsic.Try(func() { promises.Wait(evaluate(m), rest) }) {
		promises.Reject(job.Target, core.TakeException())
	}
}

func endImport(job *jobs.Job) {
	if !job.Rejected {
		job.Value = core.Call0(intrinsic.Cast[importing](job).module.namespace, undefined)
	}
	promises.Complete(job.Target, job.Value, job.Rejected)
}

func checkImportOptions(options Value) {
	if options == undefined {
		return
	}
	if !options.IsObject() {
		core.ThrowTypeError("The second argument of import() must be an object")
	}
	attributes := core.Get(options, Key(intrinsic.Text("with")))
	if attributes == undefined {
		return
	}
	if !attributes.IsObject() {
		core.ThrowTypeError("The 'options.with' must be an object")
	}
	for _, name := range core.Items(core.EnumerableNames(attributes)) {
		if !core.Get(attributes, core.StringKey(name)).IsString() {
			core.ThrowTypeError("Import attribute value must be a string")
		}
	}
}

// IsURLSpecifier reports whether a specifier is a path or a URL, rather than the name of a package.
func IsURLSpecifier(specifier Value) bool {
	for i := range text.Length(specifier) {
		switch c := text.At(specifier, i); {
		case c == ':', i == 0 && (c == '.' || c == '/'):
			return true
		case c == '/':
			return false
		}
	}
	return false
}

// ThrowNotImported throws the error of an import() whose specifier was not known at compile time.
//
//quince:cold
func ThrowNotImported(specifier, importer Value) {
	throwCoded(intrinsic.Builtin("Error.prototype"), "ERR_MODULE_NOT_FOUND",
		core.Format("Cannot find module '%s' imported from %s", specifier, importer))
}

// ThrowNotRequired throws the error of a require whose argument was not known at compile time.
//
//quince:cold
func ThrowNotRequired(specifier, requirer Value) {
	if !specifier.IsString() {
		received := core.Format("type %s (%s)", core.TypeOf(specifier), specifier)
		if specifier.IsNullish() {
			received = core.Display(specifier)
		}
		throwCoded(intrinsic.Builtin("TypeError.prototype"), "ERR_INVALID_ARG_TYPE",
			core.Format(`The "id" argument must be of type string. Received %s`, received))
	}
	throwCoded(intrinsic.Builtin("Error.prototype"), "MODULE_NOT_FOUND",
		core.Format("Cannot find module '%s'\nRequire stack:\n- %s", specifier, requirer))
}

//quince:cold
func throwCoded(prototype Value, code string, message Value) {
	failure := core.NewError(prototype, message)
	core.Put(failure, Key(intrinsic.Text("code")), text.FromASCII(code), layout.Plain)
	core.Throw(failure)
}
