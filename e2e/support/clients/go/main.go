// The test client of ../job.ts, on franz-go or sarama as its argument says.
package main

import (
	"bufio"
	"crypto/tls"
	"crypto/x509"
	"os"
	"strconv"
	"strings"
)

type entry struct{ key, value []byte }

var env = os.Getenv

func main() {
	clients := map[string]map[string]func(){
		"franz-go": {"produce": franzProduce, "consume": franzConsume, "copy": franzCopy},
		"sarama":   {"produce": saramaProduce, "consume": saramaConsume, "copy": saramaCopy},
		"load":     loads,
	}
	clients[os.Args[1]][env("ACTION")]()
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func count() int { return must(strconv.Atoi(env("COUNT"))) }

func input() (entries []entry) {
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
		key, value, _ := strings.Cut(lines.Text(), ":")
		entries = append(entries, entry{[]byte(key), []byte(value)})
	}
	return entries
}

func tlsConfig() *tls.Config {
	if env("CA_FILE") == "" {
		return nil
	}
	config := &tls.Config{RootCAs: x509.NewCertPool()}
	config.RootCAs.AppendCertsFromPEM(must(os.ReadFile(env("CA_FILE"))))
	if file := env("IDENTITY_FILE"); file != "" {
		config.Certificates = []tls.Certificate{must(tls.LoadX509KeyPair(file, file))}
	}
	return config
}
