"""The drawings, and the loader on the kinds of folder that people really have."""

import numpy as np
import pytest
from PIL import Image
from pytest import approx

from autograder.reference import image_classifier as ref
from autograder.reference.logistic_regression import forward
from labkit.chapters import image_classifier as show
from labkit.data.faces import drawings, shortcut_drawings
from labkit.data.folder import FolderError, load_folder


def fill(root, *classes, count=5):
    rng = np.random.default_rng(0)
    for name in classes:
        (root / name).mkdir()
        for i in range(count):
            noise = rng.integers(0, 256, (10 + 9 * i, 50 - 3 * i, 3), np.uint8)
            Image.fromarray(noise).save(root / name / f"{i}.{'png' if i % 2 else 'JPG'}")
    return root


@pytest.fixture
def folder(tmp_path):
    return fill(tmp_path, "cat", "dog")


def loaded(folder, image, suffix="png", **options):
    """How the loader reads `image`, which is named so as to come last."""
    image.save(folder / "dog" / f"z.{suffix}", **options)
    pictures = load_folder(folder)
    assert (len(pictures), pictures.skipped) == (11, ())
    return pictures.images[-1].astype(int)


def test_the_drawings_are_the_same_everywhere():
    pictures = drawings()
    assert (pictures.images.shape, pictures.images.dtype) == ((1000, 32, 32, 3), np.uint8)
    assert pictures.images.sum() == 469_197_022
    assert repr(pictures).startswith("1,000 drawings of 32 × 32 pixels: 400 cat (label 1) and 600")


def test_the_split_keeps_the_classes_in_proportion_and_shares_nothing():
    split = drawings().split()
    assert [(len(part), part.Y.mean()) for part in split] == [(600, 0.4), (200, 0.4), (200, 0.4)]
    assert len({image.tobytes() for part in split for image in part.images}) == 1000


def test_the_background_gives_the_label_away_except_in_the_test_set():
    for part, agreement in zip(shortcut_drawings(), (1, 1, 0.5), strict=True):
        background = part.images[:, -1].mean(axis=1)
        warm = background[:, 0] > background[:, 2]
        assert [np.mean(warm[part.Y[0] == y] == y) for y in (0, 1)] == [agreement] * 2
        assert background[warm].mean() == approx(background[~warm].mean(), abs=4)


def test_mixed_sizes_become_one(folder):
    pictures = load_folder(str(folder), side=8)
    assert (pictures.images.shape, pictures.images.dtype) == ((10, 8, 8, 3), np.uint8)
    assert (pictures.Y.tolist(), pictures.names) == ([[1] * 5 + [0] * 5], ("dog", "cat"))


@pytest.mark.parametrize(
    ("mode", "colour", "suffix", "wanted"),
    [
        ("L", 90, "jpg", [90] * 3),
        ("1", 1, "bmp", [255] * 3),
        ("I;16", 90 * 257, "png", [90] * 3),
        ("F", 0.2, "tiff", [51] * 3),
        ("CMYK", (0, 255, 255, 0), "jpg", [255, 0, 0]),
        ("RGBA", (0, 0, 0, 0), "png", [255] * 3),
        ("RGBA", (255, 0, 0, 128), "png", [255, 127, 127]),
        ("LA", (0, 128), "png", [127] * 3),
        ("RGB", (0, 0, 255), "gif", [0, 0, 255]),
        ("RGB", (128, 128, 128), "webp", [128] * 3),
    ],
)
def test_every_mode_becomes_rgb(folder, mode, colour, suffix, wanted):
    pixels = loaded(folder, Image.new(mode, (40, 20), colour), suffix)
    assert np.abs(pixels - wanted).max() <= 2


def test_a_transparent_palette_entry_is_white(folder):
    assert (loaded(folder, Image.new("P", (9, 9)), transparency=0) == 255).all()


def test_a_photo_taken_sideways_is_turned_upright(folder):
    stored, exif = Image.new("L", (600, 400)), Image.Exif()
    stored.paste(255, (0, 0, 300, 400))
    exif[0x0112] = 6  # its left side is the top
    pixels = loaded(folder, stored, "jpg", exif=exif)
    assert pixels[:12].min() > 240 and pixels[-12:].max() < 15


def test_a_wide_picture_is_cropped_and_not_squashed(folder):
    wide = Image.new("L", (300, 64))
    wide.paste(255, (100, 0, 200, 64))
    assert loaded(folder, wide).min() == 255


def test_stray_files_are_ignored_or_listed(folder):
    cat, picture = folder / "cat", (folder / "cat" / "3.png").read_bytes()
    for name in ("README.txt", "cat/.DS_Store", "cat/._0.JPG", "cat/notes.txt", "cat/empty.jpg"):
        (folder / name).touch()
    for name in (".ipynb_checkpoints", "__MACOSX", "cat/.thumbnails", "cat/kittens"):
        (folder / name).mkdir()
    Image.new("RGB", (5, 5), "red").save(cat / "kittens" / "no suffix", "png")
    (cat / "half.png").write_bytes(picture[: len(picture) // 2])
    for name in ("cat/copy.png", "dog/copy.png", "dog/copy 2.png", "cat/.thumbnails/3.png"):
        (folder / name).write_bytes(picture)
    pictures = load_folder(folder)
    assert (len(pictures), pictures.Y.sum(), len(pictures.skipped)) == (11, 6, 6)
    for line in ("cat/half.png: damaged", "cat/notes.txt: not a picture", "as cat/3.png", "1 more"):
        assert line in repr(pictures)


def test_an_enormous_picture_is_left_out(folder, monkeypatch):
    Image.new("1", (200, 200)).save(folder / "cat" / "huge.png")
    monkeypatch.setattr(Image, "MAX_IMAGE_PIXELS", 5000)
    assert load_folder(folder).skipped == ("cat/huge.png: too many pixels.",)


@pytest.mark.parametrize(
    "names", [("not_cat", "cat"), ("not zebra", "zebra"), ("0", "1"), ("Dog", "cat"), ("z", "nose")]
)
def test_which_of_two_folders_gets_label_1(tmp_path, names):
    assert load_folder(fill(tmp_path, *names)).names == names


def test_one_class_against_the_rest(tmp_path):
    fill(tmp_path, "bear", "cat", "dog")
    pictures = load_folder(tmp_path, positive="cat")
    assert (pictures.names, pictures.Y.tolist()) == (
        ("not cat", "cat"),
        [[0] * 5 + [1] * 5 + [0] * 5],
    )
    for positive in (None, "fox"):
        with pytest.raises(FolderError, match=r"bear, cat, dog\. Say which"):
            load_folder(tmp_path, positive)


def test_each_unusable_folder_gets_its_own_sentence(folder):
    (folder / "dog" / "0.JPG").write_text("not a picture")
    for path, words in {
        folder / "nowhere": "There is no folder at",
        folder / "cat" / "1.png": "is a file",
        folder / "cat": "has no subfolders",
        folder: r"at least 5 .* are 4 in dog .* dog/0\.JPG: not a picture",
    }.items():
        with pytest.raises(FolderError, match=words):
            load_folder(path)
    with pytest.raises(FolderError, match="number of pixels"):
        load_folder(folder, side=0)
    (folder / "cat" / "kittens").mkdir()
    with pytest.raises(FolderError, match="only one subfolder, kittens"):
        load_folder(folder / "cat")


def test_the_smallest_folder_goes_through_the_chapters_cells(folder):
    split = load_folder(folder, side=6).split()
    prepared = split, ref.flatten, ref.standardise
    final = *prepared, ref.fit, forward, ref.evaluate, 0.003, 0.1
    for card in (show.gallery(split), show.scaling(*prepared), show.report(*final)):
        assert "base64" in card.html
    for player in (
        show.sweep(*prepared, ref.fit, ref.choose_rate),
        show.weights(*prepared, ref.fit),
        show.threshold(*final),
    ):
        assert "recorded" not in player.caption.value
