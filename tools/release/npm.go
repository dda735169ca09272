package main

import (
	_ "embed"
	"encoding/json"

	"quince/target"
)

// The package quince has only a launcher. It depends, optionally, on a package for each platform, of which npm
// installs the one that fits.

//go:embed launcher.cjs
var launcher []byte

const description = "Compiles TypeScript and JavaScript into one small native executable"

func cpuOf(host target.Target) string {
	return map[string]string{"amd64": "x64", "arm64": "arm64"}[host.Arch]
}

func platformOf(host target.Target) string { return host.OS + "-" + cpuOf(host) }

func npmPackage(manifest map[string]any, files map[string][]byte, executable string) archive {
	files["package.json"], _ = json.MarshalIndent(manifest, "", "  ") // it holds only text
	return archive{"package", files, executable}
}

func launcherPackage(version string, readme []byte) archive {
	platforms := map[string]string{}
	for _, host := range target.All {
		platforms["@quince/"+platformOf(host)] = version
	}
	return npmPackage(map[string]any{
		"name": "quince", "version": version, "description": description,
		"bin": map[string]string{"quince": "launcher.cjs"}, "optionalDependencies": platforms,
	}, map[string][]byte{"launcher.cjs": launcher, "README.md": readme}, "launcher.cjs")
}

func platformPackage(version string, host target.Target, compiler []byte) archive {
	return npmPackage(map[string]any{
		"name": "@quince/" + platformOf(host), "version": version, "description": description + ", on " + host.String(),
		"os": []string{host.OS}, "cpu": []string{cpuOf(host)}, "preferUnplugged": true,
	}, map[string][]byte{"quince": compiler}, "quince")
}
