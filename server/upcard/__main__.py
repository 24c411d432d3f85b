from upcard.cli.main import main

main()
