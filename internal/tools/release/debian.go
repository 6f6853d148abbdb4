package main

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
)

// debianLayout names each file by its place under /usr.
func debianLayout(c contents) ([]file, error) {
	files := slices.Concat(within("bin", c.program), within("share/doc/fulcrum", c.documents...))
	for _, page := range c.manPages {
		data, err := gzipped(page.data)
		if err != nil {
			return nil, err
		}
		files = append(files, file{name: "share/man/man1/" + page.name + ".gz", data: data})
	}
	for _, script := range c.completions {
		files = append(files, file{name: script.installed, data: script.data})
	}
	return files, nil
}

// debianPackage has nfpm pack the layout.
func debianPackage(version, arch string, c contents, scratch string) (file, error) {
	files, err := debianLayout(c)
	if err != nil {
		return file{}, err
	}
	tree := filepath.Join(scratch, "usr")
	if err := writeFiles(tree, files); err != nil {
		return file{}, err
	}
	if err := openFolders(tree); err != nil {
		return file{}, err
	}
	name := fmt.Sprintf("fulcrum_%s_%s.deb", version, arch)
	path := filepath.Join(scratch, name)
	env := []string{"FULCRUM_VERSION=" + version, "FULCRUM_ARCH=" + arch, "FULCRUM_TREE=" + tree}
	nfpm := []string{"tool", "-modfile=.ci/release.mod", "nfpm", "package", "--config",
		".ci/nfpm.yaml", "--target", path}
	if _, err := goCommand(env, nfpm...); err != nil {
		return file{}, err
	}
	data, err := os.ReadFile(path)
	return file{name: name, data: data}, err
}

// openFolders undoes a strict umask, which would otherwise be packed and lock users out.
func openFolders(tree string) error {
	return filepath.WalkDir(tree, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() {
			return err
		}
		return os.Chmod(path, 0o755)
	})
}
