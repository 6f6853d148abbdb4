//go:build unix

package main

import (
	"fmt"
	"os/exec"
	"path/filepath"
)

// ordinaryTable is constructed, with some commas, accents and blanks.
const ordinaryTable = `select setseed(0.3);
create macro normal() as sqrt(-2 * ln(1 - random())) * cos(2 * pi() * random());
create macro one_of(words) as words[1 + floor(random() * len(words))::int];
create table t as select
	one_of(['Ann ', 'Bob ', 'Carla ', 'Dmitri ', 'Émile ', 'Fay, ']) || upper(md5(i::text)[:8]) as name,
	one_of(['north', 'south', 'east', 'west', 'central']) as category,
	chr(65 + floor(random() * 26)::int) || 100 + floor(random() * 900)::int as code,
	round(50 + 10 * z, 3) as x,
	if(random() < 0.01, null, round(20 + 4 * z + 8 * normal(), 4)) as y,
	round(100 * exp(normal()), 2) as price,
	floor(1000 * random())::int as quantity,
	if(random() < 0.05, null, normal()) as score
from (select i, normal() as z from range(%d) rows(i));
copy t to 't.csv'; copy t to 't.csv.gz'; copy t to 't.jsonl' (format json); copy t to 't.json' (array true);
copy t to 't.parquet'; copy t to 't.zstd.parquet' (compression zstd);`

// compareFormats times a table of eight columns as DuckDB writes it, and its first twentieth as R's openxlsx does.
func (b bench) compareFormats(rows int) error {
	write := func(program ...string) error {
		command := exec.Command(program[0], program[1:]...)
		command.Dir = b.folder
		if out, err := command.CombinedOutput(); err != nil {
			return fmt.Errorf("writing the table: %w %s", err, out)
		}
		return nil
	}
	if err := write("duckdb", "-c", fmt.Sprintf(ordinaryTable, rows)); err != nil {
		return err
	}
	for _, name := range []string{"t.csv", "t.csv.gz", "t.jsonl", "t.json", "t.parquet", "t.zstd.parquet"} {
		path := filepath.Join(b.folder, name)
		if err := b.compare(path, rows, b.fulcrum(path), duckDB(path)); err != nil {
			return err
		}
	}
	rows /= 20
	err := write("Rscript", "-e", fmt.Sprintf("openxlsx::write.xlsx(read.csv('t.csv', nrows = %d), 't.xlsx')", rows))
	if err != nil {
		return err
	}
	path := filepath.Join(b.folder, "t.xlsx")
	return b.compare(path, rows, b.fulcrum(path), readxl(path))
}
