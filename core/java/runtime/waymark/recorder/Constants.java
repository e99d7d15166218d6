package waymark.recorder;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Locale;

/** Makes the values of what cannot change. A box has the type of its primitive. */
final class Constants {
    private static final int FIRST_CACHED = -128;
    private static final int LONG_TEXT = 64;
    private static final int MAX_DECIMAL_SCALE = 10_000;

    private final Budget budget;
    private final int none = Journal.none(Journal.name("null"));
    private final int[] truths = {Journal.truth(Journal.name("boolean"), false),
                                  Journal.truth(Journal.name("boolean"), true)};
    private final int byteType = Journal.name("byte");
    private final int shortType = Journal.name("short");
    private final int intType = Journal.name("int");
    private final int longType = Journal.name("long");
    private final int floatType = Journal.name("float");
    private final int doubleType = Journal.name("double");
    private final int charType = Journal.name("char");
    private final int[] smallInts = new int[4096];
    /** A loop reads the same few long strings again and again. */
    private final String[] longTexts = new String[8];
    private final int[] longTextValues = new int[longTexts.length];
    private int nextLongText;

    Constants(Budget budget) {
        this.budget = budget;
        Arrays.fill(smallInts, Journal.NO_VALUE);
    }

    static boolean isConstant(Class<?> type) {
        return Enum.class.isAssignableFrom(type) || switch (type.getName()) {
            case "java.lang.String", "java.lang.Integer", "java.lang.Long", "java.lang.Double", "java.lang.Float",
                    "java.lang.Short", "java.lang.Byte", "java.lang.Boolean", "java.lang.Character",
                    "java.math.BigInteger", "java.math.BigDecimal", "java.time.LocalDate", "java.time.LocalTime",
                    "java.time.LocalDateTime", "sun.nio.fs.UnixPath" -> true;
            default -> false;
        };
    }

    /** {@code bits} are the number itself, or those of a double. */
    int primitive(char type, long bits) {
        return switch (type) {
            case 'I' -> ofInt((int) bits);
            case 'Z' -> truths[(int) bits & 1];
            case 'J' -> Journal.integer(longType, bits);
            case 'S' -> Journal.integer(shortType, bits);
            case 'B' -> Journal.integer(byteType, bits);
            case 'C' -> Journal.text(Journal.TEXT, charType, String.valueOf((char) bits));
            default -> Journal.real(type == 'F' ? floatType : doubleType, Double.longBitsToDouble(bits), type == 'F');
        };
    }

    int none() {
        return none;
    }

    /** {@code type} names the object's class. */
    int of(Object object, int type) {
        if (object instanceof Integer number) {
            return ofInt(number);
        } else if (object instanceof String text) {
            return ofString(text, type);
        } else if (object instanceof Boolean truth) {
            return truths[truth ? 1 : 0];
        } else if (object instanceof Character character) {
            return primitive('C', character);
        } else if (object instanceof Double || object instanceof Float) {
            return primitive(object instanceof Float ? 'F' : 'D',
                             Double.doubleToRawLongBits(((Number) object).doubleValue()));
        } else if (object instanceof Long || object instanceof Short || object instanceof Byte) {
            char letter = object instanceof Long ? 'J' : object instanceof Short ? 'S' : 'B';
            return primitive(letter, ((Number) object).longValue());
        } else if (object instanceof Enum<?> member) {
            return Journal.text(Journal.ENUM_MEMBER, type,
                                member.getDeclaringClass().getSimpleName() + "." + member.name());
        }
        return ofRarer(object, type);
    }

    private int ofRarer(Object object, int type) {
        if (object instanceof BigInteger number) {
            return ofBigInteger(number, type);
        } else if (object instanceof BigDecimal number) {
            return ofBigDecimal(number, type);
        } else if (object instanceof LocalDate date) {
            return Journal.text(Journal.TEMPORAL, type, date.toString());
        } else if (object instanceof LocalTime time) {
            return Journal.text(Journal.TEMPORAL, type, spell(time));
        } else if (object instanceof LocalDateTime moment) {
            return Journal.text(Journal.TEMPORAL, type, moment.toLocalDate() + "T" + spell(moment.toLocalTime()));
        }
        return Journal.text(Journal.PATH, type, ((Path) object).toString());
    }

    private int ofInt(int number) {
        int index = number - FIRST_CACHED;
        if (index < 0 || index >= smallInts.length) {
            return Journal.integer(intType, number);
        }
        if (smallInts[index] == Journal.NO_VALUE) {
            smallInts[index] = Journal.integer(intType, number);
        }
        return smallInts[index];
    }

    private int ofString(String text, int type) {
        if (text.length() < LONG_TEXT) {
            return Journal.text(Journal.TEXT, type, text);
        }
        for (int index = 0; index < longTexts.length; index++) {
            if (longTexts[index] == text) {
                return longTextValues[index];
            }
        }
        budget.spendOnElements(text.length() / 16, 16 * 2);
        int value = Journal.text(Journal.TEXT, type, text);
        nextLongText = (nextLongText + 1) % longTexts.length;
        longTexts[nextLongText] = text;
        longTextValues[nextLongText] = value;
        return value;
    }

    private int ofBigInteger(BigInteger number, int type) {
        if (number.bitLength() < Long.SIZE) {
            return Journal.integer(type, number.longValue());
        }
        budget.spend(number.bitLength());
        String digits = HexFormat.of().formatHex(number.abs().toByteArray());
        int first = 0;
        while (digits.charAt(first) == '0') {
            first++;
        }
        return Journal.text(Journal.BIG_INTEGER, type, (number.signum() < 0 ? "-0x" : "0x") + digits.substring(first));
    }

    private int ofBigDecimal(BigDecimal number, int type) {
        if (Math.abs((long) number.scale()) > MAX_DECIMAL_SCALE) {
            return Journal.opaque(type);
        }
        BigDecimal scaled = number.setScale(Math.max(number.scale(), 0));
        BigInteger denominator = BigInteger.TEN.pow(scaled.scale());
        BigInteger common = scaled.unscaledValue().gcd(denominator);
        BigInteger numerator = scaled.unscaledValue().divide(common);
        budget.spend(Budget.NODE * (10L + scaled.scale()));
        if (common.equals(denominator)) {
            return ofBigInteger(numerator, type);
        }
        int[] parts = {ofBigInteger(numerator, intType), ofBigInteger(denominator.divide(common), intType)};
        return Journal.container(Journal.RATIO, type, parts, parts.length);
    }

    private static String spell(LocalTime time) {
        int micros = time.getNano() / 1000;
        String seconds =
                String.format(Locale.ROOT, "%02d:%02d:%02d", time.getHour(), time.getMinute(), time.getSecond());
        return micros == 0 ? seconds : seconds + String.format(Locale.ROOT, ".%06d", micros);
    }
}
