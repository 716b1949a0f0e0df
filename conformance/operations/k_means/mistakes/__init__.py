"""What ports of K-means get wrong."""

from conformance.operations.k_means.mistakes import batches, inputs, rounds, seeds

TOPICS = (*rounds.TOPICS, *seeds.TOPICS, batches.mistake, *inputs.TOPICS)
MISTAKES = [mistake for topic in TOPICS for mistake in topic.mistakes]
