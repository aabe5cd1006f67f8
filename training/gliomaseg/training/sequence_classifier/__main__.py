from gliomaseg.training.sequence_classifier.fitting import main

main()
