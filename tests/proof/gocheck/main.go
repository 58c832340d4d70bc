// Checks a pbem export and one of its receipts with Go's own checksum-database packages.
// Arguments: the export's folder, a verifier key, a tlog-proof, and a consistency path in base64.
package main

import (
	"bytes"
	"fmt"
	"os"
	"strconv"
	"strings"

	"golang.org/x/mod/sumdb/note"
	"golang.org/x/mod/sumdb/tlog"
)

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		fmt.Println(err)
		os.Exit(1)
	}
}

func open(checkpoint []byte, key string) (int64, tlog.Hash) {
	signed := must(note.Open(checkpoint, note.VerifierList(must(note.NewVerifier(key)))))
	lines := strings.Split(signed.Text, "\n")
	return must(strconv.ParseInt(lines[1], 10, 64)), must(tlog.ParseHash(lines[2]))
}

func hashes(encoded []string) (parsed []tlog.Hash) {
	for _, text := range encoded {
		parsed = append(parsed, must(tlog.ParseHash(text)))
	}
	return
}

func main() {
	folder, key := os.Args[1], os.Args[2]
	size, root := open(must(os.ReadFile(folder+"/checkpoint")), key)
	entries := bytes.Split(bytes.TrimSpace(must(os.ReadFile(folder+"/log.jsonl"))), []byte("\n"))
	var stored []tlog.Hash
	reader := tlog.HashReaderFunc(func(indexes []int64) (found []tlog.Hash, _ error) {
		for _, index := range indexes {
			found = append(found, stored[index])
		}
		return
	})
	for n, entry := range entries {
		stored = append(stored, must(tlog.StoredHashes(int64(n), entry, reader))...)
	}
	if int64(len(entries)) != size || must(tlog.TreeHash(size, reader)) != root {
		check(fmt.Errorf("the log is not the checkpoint's"))
	}

	path, checkpoint, _ := strings.Cut(os.Args[3], "\n\n")
	lines := strings.Split(path, "\n")
	index := must(strconv.ParseInt(strings.TrimPrefix(lines[1], "index "), 10, 64))
	oldSize, oldRoot := open([]byte(checkpoint), key)
	check(tlog.CheckRecord(hashes(lines[2:]), oldSize, oldRoot, index, tlog.RecordHash(entries[index])))
	check(tlog.CheckTree(hashes(os.Args[4:]), size, root, oldSize, oldRoot))
	fmt.Println("accepted")
}
