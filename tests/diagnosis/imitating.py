import detoracle


def imitate(*settings):
    """An evaluator that returns the oracle's AP under these settings."""

    def evaluate(gt, dt):
        figure = detoracle.evaluate(gt, dt, settings=settings).figures["AP"]
        return -1 if figure is None else figure

    return evaluate
