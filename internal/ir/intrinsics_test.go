package ir_test

import _ "fpverify/semantics"
