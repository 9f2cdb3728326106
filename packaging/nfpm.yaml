# The Debian package. scripts/release runs nfpm in the folder that a Linux archive holds.
name: fpverify
version: ${VERSION}
version_schema: none
arch: ${GOARCH}
section: devel
priority: optional
maintainer: The fpverify authors
license: Apache-2.0 WITH LLVM-exception
description: |
  verifier for floating-point rewrites of LLVM IR
  fpverify proves that a floating-point rewrite of LLVM IR is correct, or shows
  the input that breaks it.
depends:
  - z3 | cvc5
suggests:
  - llvm-22 | llvm
contents:
  - { src: fpverify, dst: /usr/bin/fpverify }
  - { src: man/*, dst: /usr/share/man/man1/ }
  - { src: completions/fpverify.bash, dst: /usr/share/bash-completion/completions/fpverify }
  - { src: completions/_fpverify, dst: /usr/share/zsh/vendor-completions/_fpverify }
  - { src: completions/fpverify.fish, dst: /usr/share/fish/vendor_completions.d/fpverify.fish }
  - { src: LICENSE, dst: /usr/share/doc/fpverify/copyright }
  - { src: NOTICES, dst: /usr/share/doc/fpverify/NOTICES }
  - { src: docs, dst: /usr/share/doc/fpverify/docs, type: tree }
  - { src: examples, dst: /usr/share/fpverify/examples, type: tree }
