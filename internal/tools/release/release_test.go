package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"io"
	"io/fs"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"unicode/utf8"

	"github.com/spf13/pflag"

	"fulcrum/internal/cli"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestVersions(t *testing.T) {
	for given, want := range map[string]string{
		"1.2.0": "1.2.0", "v1.2.0-rc.1": "1.2.0-rc.1", "1.2": "", "--help": "", "1.2.0 -X a=b": "", "../1.2.0": "",
	} {
		if got, err := chooseVersion([]string{given}); got != want || (err != nil) != (want == "") {
			t.Errorf("chooseVersion(%q) = %q, %v", given, got, err)
		}
	}
}

func TestChecksums(t *testing.T) {
	const want = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad  a.zip\n" // FIPS 180's "abc"
	if got := string(checksums([]file{{name: "a.zip", data: []byte("abc")}})); got != want {
		t.Errorf("checksums = %q", got)
	}
}

func TestArchivesUnpackToAnExecutableInOneFolder(t *testing.T) {
	files := archiveLayout("top", contents{program: file{name: "fulcrum", data: []byte("code"), executable: true}})
	check := func(name string, mode fs.FileMode, member io.Reader) {
		t.Helper()
		if data, err := io.ReadAll(member); err != nil || name != "top/fulcrum" || mode != 0o755 ||
			string(data) != "code" {
			t.Errorf("%s, %v: %q, %v", name, mode, data, err)
		}
	}
	archive, err := tarball(files)
	must(t, err)
	plain, err := gzip.NewReader(bytes.NewReader(archive))
	must(t, err)
	members := tar.NewReader(plain)
	header, err := members.Next()
	must(t, err)
	check(header.Name, header.FileInfo().Mode(), members)

	archive, err = zipped(files)
	must(t, err)
	index, err := zip.NewReader(bytes.NewReader(archive), int64(len(archive)))
	must(t, err)
	member, err := index.File[0].Open()
	must(t, err)
	check(index.File[0].Name, index.File[0].Mode(), member)
}

func TestEveryCommandAndFlagIsInTheManual(t *testing.T) {
	pages, err := manPages("1.2.0")
	must(t, err)
	for _, command := range cli.Commands().Commands() {
		at := slices.IndexFunc(pages, func(page file) bool { return page.name == "fulcrum-"+command.Name()+".1" })
		if at < 0 {
			t.Fatalf("%s has no page", command.Name())
		}
		command.Flags().VisitAll(func(flag *pflag.Flag) {
			if !flag.Hidden && !bytes.Contains(pages[at].data, []byte("--"+flag.Name)) {
				t.Errorf("%s lacks --%s", pages[at].name, flag.Name)
			}
		})
	}
}

func TestMissingPapersStopARelease(t *testing.T) {
	bare := fstest.MapFS{"README.md": {}, "docs/install.md": {}}
	if _, err := documents(bare); err == nil || !strings.Contains(err.Error(), "CHANGELOG.md") {
		t.Errorf("without a changelog: %v", err)
	}
	if _, err := licenceFiles(module{path: "example.org/bare", within: map[string]bool{".": true}}, bare); err == nil {
		t.Error("a module with no licence was accepted")
	}
}

func TestNoticesCoverCodeFontsAndData(t *testing.T) {
	t.Chdir("../../..")
	licences, err := notices(target{"linux", "amd64"})
	must(t, err)
	if !utf8.Valid(licences.data) {
		t.Error("the notices are not UTF-8")
	}
	for _, want := range []string{"Go go1.", "github.com/spf13/cobra", "SIL OPEN FONT LICENSE",
		"Bigelow & Holmes", "Galton (1886)", "encoding/thrift/LICENSE", "zstd/internal/xxhash/LICENSE.txt"} {
		if !bytes.Contains(licences.data, []byte(want)) {
			t.Errorf("the notices lack %q", want)
		}
	}
}
