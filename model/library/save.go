package library

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"fulcrum/internal/data/dataset"
	"fulcrum/internal/export/figure"
	"fulcrum/internal/format"
	"fulcrum/internal/store/save"
	"fulcrum/model/dialog"
	"fulcrum/model/job"
	"fulcrum/model/ui"
)

func (l *Library) whyNoFiles() string {
	if l.files == nil {
		return l.host.Sprintf("files cannot be saved from a classroom; %s shows the report, and copies it",
			ui.ActReport)
	}
	return ""
}

// Saving reports whether the user is waiting for a file to be written.
func (l *Library) Saving() bool { return l.saving != nil && l.host.Dialog == l.saving }

func (l *Library) showSave() {
	p := dialog.Choose(l.host, "Save", "")
	for _, e := range l.exports() {
		p.Add(e.key, e.what, "", func() { l.askPath(e, l.suggestedPath(e.suffix), "") })
	}
	if l.lastSaved != nil {
		p.Add(callsKey, "Read "+format.Name(l.lastSaved.path)+" in R or pandas", "", l.showCalls)
	}
	l.addAnswers(p)
}

func (l *Library) suggestedPath(suffix string) string {
	source := l.screens.Bench().Data.Source()
	name := source.Name
	suffix = strings.Replace(suffix, ".csv", save.Extension(source), 1)
	switch source.Kind {
	case dataset.FromFile:
		name = strings.TrimSuffix(name, ".gz")
		name = strings.TrimSuffix(name, filepath.Ext(name))
	case dataset.Drawn, dataset.Generated: // there is no original
		suffix = strings.TrimPrefix(suffix, "-edited")
	}
	return strings.NewReplacer(" ", "-", "/", "-", `\`, "-", ":", "", ",", "").Replace(name) + suffix
}

var otherFormats = strings.Fields(".xlsx .xls .ods .parquet .json .gz")

func (l *Library) askPath(e export, path, problem string) {
	form := dialog.Ask(l.host, e.what, "")
	form.Problem = problem
	form.Field("File", path, func(path string) error {
		if path == "" {
			return errors.New("type a name for the file")
		}
		if filepath.Ext(path) == "" {
			path += filepath.Ext(e.suffix)
		}
		_, wantsFigure := figure.FormatOf(e.suffix)
		_, isFigure := figure.FormatOf(path)
		if isFigure != wantsFigure || slices.Contains(otherFormats, strings.ToLower(filepath.Ext(path))) {
			return fmt.Errorf("end the name with %s", filepath.Ext(e.suffix))
		}
		l.write(e, path, "")
		return nil
	})
}

// progressWriter reports how much it has written, and fails once its context ends.
type progressWriter struct {
	io.Writer
	ctx      context.Context
	progress func(done, total int64)
	done     int64
}

func (w *progressWriter) Write(p []byte) (int, error) {
	if err := w.ctx.Err(); err != nil {
		return 0, err
	}
	w.done += int64(len(p))
	w.progress(w.done, 0)
	return w.Writer.Write(p)
}

// knownFile is a file of data, with the digest of what it held when it was read or written.
type knownFile struct {
	path, digest string
	replaceable  bool // a CSV can take its place
	onShow       bool
}

// knownFiles lists the data's own files, that of the data on show first.
func (l *Library) knownFiles() []knownFile {
	files := slices.Clone(l.written)
	for _, o := range l.opened {
		s := o.data.Source()
		if s.Kind != dataset.FromFile && s.Kind != dataset.FromPipe {
			continue
		}
		file := knownFile{s.Path, o.onDisk, s.Table.Reading.Style.Replaceable, o.data == l.screens.Bench().Data}
		if file.onShow {
			files = slices.Insert(files, 0, file)
		} else {
			files = append(files, file)
		}
	}
	return files
}

// target is what lies where a file is to be written.
type target struct {
	digest string     // "" if nothing does
	known  *knownFile // if it is a file of the data
}

func (l *Library) examine(ctx context.Context, path string, known []knownFile) (target, error) {
	digest, err := l.files.Digest(ctx, path)
	if errors.Is(err, fs.ErrNotExist) {
		return target{}, nil
	}
	for _, file := range known {
		// Piped data have no path, so their file is known by its content.
		if file.path == "" && file.digest == digest || file.path != "" && l.files.Same(path, file.path) {
			return target{digest, &file}, err
		}
	}
	return target{digest: digest}, err
}

// refusal says why an export may not replace the target, whatever the user says, or is "".
func (t target) refusal(e export, path string) string {
	switch name := format.Name(path); {
	case t.known == nil:
		return ""
	case !e.isData():
		return name + " holds your data, so a report or a figure cannot replace it. Choose another name."
	case !t.known.replaceable:
		return name + " is not plain text, so a CSV cannot replace it. Choose another name."
	case t.known.digest != t.digest:
		return name + " has changed on disk since it was read, and replacing it would lose those changes. " +
			"Here is another name."
	}
	return ""
}

var errChangedMeanwhile = errors.New("it has changed on disk in the meantime")

// write saves an export. An existing file is replaced only if it still has the digest that the user agreed to lose.
func (l *Library) write(e export, path, agreed string) {
	bench := l.screens.Bench()
	write, data, opened, known := e.prepare(path), bench.Data.Clone(), l.find(bench.Data), l.knownFiles()
	l.saving = dialog.Await(l.host, "Saving", func(ctx context.Context, progress job.Progress) func() {
		l.writing.Lock()
		defer l.writing.Unlock()
		old, err := l.examine(ctx, path, known)
		if why := old.refusal(e, path); err == nil && why != "" {
			other := l.freeName(ctx, path, e)
			return func() { l.askPath(e, other, why) }
		}
		if err == nil && old.digest != "" && old.digest != agreed {
			return func() { l.askToReplace(e, path, old) }
		}
		unchanged := func() error {
			if now, _ := l.files.Digest(ctx, path); now != old.digest {
				return cmp.Or(ctx.Err(), errChangedMeanwhile)
			}
			return ctx.Err()
		}
		var result outcome
		hash := sha256.New()
		if err == nil {
			err = l.files.Write(path, old.digest != "", unchanged, func(w io.Writer) (err error) {
				result, err = write(ctx, &progressWriter{io.MultiWriter(w, hash), ctx, progress, 0})
				return err
			})
		}
		if err != nil {
			return func() { l.askPath(e, path, "Not saved: "+format.Clean(err.Error())) }
		}
		var reopened *dataset.Dataset
		if old.known != nil && old.known.onShow {
			// Without it, the edits are kept as they were.
			reopened, _ = l.files.Open(context.WithoutCancel(ctx), path, dataset.Request{})
		}
		return func() {
			said := []string{"Saved " + format.Name(path) + "."}
			if e.isData() {
				l.noteSaved(opened, data, knownFile{path: path, digest: hex.EncodeToString(hash.Sum(nil)),
					replaceable: true}, reopened)
				said = append(said, l.offerCalls(path, result))
			}
			l.host.Say(strings.Join(append(said, result.notes...), " "))
		}
	})
	l.saving.OnCancel = func() {
		l.host.Warnf("Cancelled: %s was not saved, unless it was just finishing.", format.Name(path))
	}
}

// noteSaved records that data are in a file. If that replaced their source, it now reads as reopened.
func (l *Library) noteSaved(o *openDataset, saved *dataset.Dataset, file knownFile, reopened *dataset.Dataset) {
	l.written = slices.Insert(l.written, 0, file)
	if o == nil {
		return
	}
	o.exported = saved.Revision()
	if reopened == nil {
		return
	}
	o.onDisk = file.digest
	if o.keeper != nil && reopened.Source().Digest == file.digest {
		o.keeper.SavedOver(saved, reopened.Source())
		o.continues, o.tried = true, 0
	}
}

// freeName is a name beside path that no file has.
func (l *Library) freeName(ctx context.Context, path string, e export) string {
	const maxTries = 100
	stem, suffix := strings.TrimSuffix(path, filepath.Ext(path)), e.suffix
	if e.isData() && !slices.Contains(otherFormats, filepath.Ext(path)) {
		suffix = strings.Replace(suffix, ".csv", filepath.Ext(path), 1)
	}
	name := stem + suffix
	for n := 2; n < maxTries; n++ {
		if _, err := l.files.Digest(ctx, name); err != nil {
			break
		}
		name = fmt.Sprintf("%s%s-%d%s", stem, strings.TrimSuffix(suffix, filepath.Ext(suffix)), n, filepath.Ext(suffix))
	}
	return name
}

func (l *Library) askToReplace(e export, path string, old target) {
	intro := format.Name(path) + " already exists."
	if old.known != nil && old.known.onShow {
		intro = format.Name(path) + " is the file that these data came from, and replacing it cannot be undone."
		intro = strings.Join(append([]string{intro}, save.Losses(&l.screens.Bench().Study.Study)...), " ")
	}
	p := dialog.Choose(l.host, "Replace it?", intro)
	p.Add("n", "No, choose another name", "", func() { l.askPath(e, path, "") })
	p.Add("y", "Yes, replace it", "", func() { l.write(e, path, old.digest) })
}
