module fpverify

go 1.26
