from detoracle.cli.main import main

main()
